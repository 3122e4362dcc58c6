#include "client/ui/match/hints.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <vector>

namespace farplane::ui {
namespace {

constexpr Duration time_per_hint = std::chrono::seconds(6);

struct HintPart {
    std::string_view what;
    std::vector<input::Action> actions;
};

// A stick has too few buttons for everything, so its player is told of keys too. A pad's player is not.
const input::Control* control_to_show(const std::vector<input::Control>& controls, const input::Devices& devices) {
    const auto first_that = [&](auto is_wanted) {
        const auto found = std::ranges::find_if(controls, [&](const input::Control& control) {
            return devices.has(control) && std::invoke(is_wanted, control);
        });
        return found == controls.end() ? nullptr : &*found;
    };
    const input::Joystick* in_use = devices.joystick_in_use();
    if (in_use && in_use->info.pad) return first_that(&input::Control::is_on_pad);
    const input::Control* on_stick =
        first_that([](const input::Control& control) { return control.is_on_joystick() && !control.is_on_pad(); });
    if (in_use && on_stick) return on_stick;
    return first_that([](const input::Control& control) { return !control.is_on_joystick(); });
}

// The mouse and a pad's sticks are named once, and not for each direction.
std::string short_label(const input::Control& control, const input::Devices& devices) {
    if (control.kind == input::Control::Kind::pointer) return "Mouse";
    if (control.is_on_pad() && control.has_two_directions() && control.index < input::first_hat_axis) {
        return std::string(input::pad::axis_name(control.index, {}));
    }
    return devices.label_of(control);
}

// "W / S: throttle · Left Shift: boost". What is not bound is left out.
std::string hint_of(const input::Bindings& bindings, const input::Devices& devices,
                    const std::vector<HintPart>& parts) {
    std::string hint;
    for (const HintPart& part : parts) {
        std::vector<std::string> labels;
        for (const input::Action action : part.actions) {
            const input::Control* control = control_to_show(bindings[action], devices);
            if (!control) continue;
            const std::string label = short_label(*control, devices);
            if (std::ranges::count(labels, label) == 0) labels.push_back(label);
        }
        if (labels.empty()) continue;
        hint += fmt::format("{}{}: {}", hint.empty() ? "" : "  ·  ", fmt::join(labels, " / "), part.what);
    }
    return hint;
}

}  // namespace

std::optional<std::string> flight_hint(const input::Bindings& bindings, const input::Devices& devices, Duration flown) {
    using enum input::Action;
    static const std::vector<std::vector<HintPart>> lessons{
        {{"steer", {pitch_up, pitch_down, yaw_left, yaw_right}}, {"fire at the lead marker", {fire}}},
        {{"throttle, with the best turn at half", {throttle, faster, slower}}, {"boost", {boost}}},
        {{"roll", {roll_left, roll_right}}, {"slide", {strafe_left, strafe_right}}, {"hold to slide", {slide}}},
        {{"target ahead", {target_ahead}}, {"nearest", {target_nearest}}, {"attacker", {target_attacker}}},
        {{"missile, once locked", {launch}}, {"flare", {flare}}, {"switch gun", {switch_gun}}},
        {{"power to engines, shields or guns", {power_engines, power_shields, power_guns}}},
        {{"mark for your wing, or hold for its calls", {call}}},
        {{"cruise drive", {cruise}}, {"camera", {camera}}, {"map", {map}}, {"scores", {scores}}, {"chat", {chat}}},
    };
    const auto lesson = static_cast<std::size_t>(flown / time_per_hint);
    if (lesson >= lessons.size()) return std::nullopt;
    return hint_of(bindings, devices, lessons[lesson]);
}

std::string call_key_name(const input::Bindings& bindings, const input::Devices& devices) {
    const input::Control* control = control_to_show(bindings[input::Action::call], devices);
    if (!control) return "";
    const bool is_shared = bindings.action_of(*control, false) != input::Action::call;
    return (is_shared ? "Hold " : "") + devices.label_of(*control);
}

std::string warm_up_hint(const input::Bindings& bindings, const input::Devices& devices, bool ready) {
    if (ready) return "Ready. Waiting for the others.";
    const std::string hint =
        hint_of(bindings, devices, {{"ready", {input::Action::ready}}, {"ship and team", {input::Action::hangar}}});
    return hint.empty() ? hint_of(bindings, devices, {{"ready, ship and team", {input::Action::menu}}}) : hint;
}

std::string respawn_hint(const input::Bindings& bindings, const input::Devices& devices) {
    return hint_of(bindings, devices, {{"choose where to spawn", {input::Action::map}}});
}

std::string map_hint(const input::Bindings& bindings, const input::Devices& devices, bool can_choose_spawn,
                     bool can_order) {
    const bool has_mouse = devices.joystick_in_use() == nullptr;
    std::vector<HintPart> parts;
    if (can_choose_spawn) {
        parts.push_back({has_mouse ? "where to spawn (or click)" : "where to spawn",
                         {input::Action::target_next, input::Action::target_nearest}});
    }
    if (can_order)
        parts.push_back(
            {has_mouse ? "order the wing (or right-click)" : "order the wing", {input::Action::target_ahead}});
    return hint_of(bindings, devices, parts);
}

std::string spectator_hint(const input::Bindings& bindings, const input::Devices& devices,
                           view::SpectatorCamera camera) {
    const std::string what = fmt::format("camera ({})", view::spectator_camera_names[static_cast<std::size_t>(camera)]);
    return hint_of(bindings, devices,
                   {{what, {input::Action::camera}},
                    {"next or previous ship", {input::Action::target_next, input::Action::target_nearest}},
                    {"map", {input::Action::map}}});
}

}  // namespace farplane::ui
