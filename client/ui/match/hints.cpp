#include "client/ui/match/hints.hpp"

#include <fmt/format.h>

#include <vector>

namespace farplane::ui {
namespace {

constexpr Duration time_per_hint = std::chrono::seconds(6);

struct HintPart {
    std::string_view what;
    std::vector<input::Action> actions;
};

// "W / S: throttle · Left Shift: boost". What is not bound is left out.
std::string hint_of(const input::Bindings& bindings, const std::vector<HintPart>& parts) {
    std::string hint;
    for (const HintPart& part : parts) {
        std::string controls;
        for (const input::Action action : part.actions) {
            if (bindings[action].empty()) continue;
            const input::Control& first = bindings[action].front();
            if (!controls.empty()) controls += " / ";
            controls += input::label_of(first);
            if (first.kind == input::Control::Kind::pointer) controls = "Mouse";
        }
        if (!controls.empty()) hint += fmt::format("{}{}: {}", hint.empty() ? "" : "  ·  ", controls, part.what);
    }
    return hint;
}

}  // namespace

std::optional<std::string> flight_hint(const input::Bindings& bindings, Duration flown) {
    using enum input::Action;
    static const std::vector<std::vector<HintPart>> lessons{
        {{"steer", {pitch_up, pitch_down, yaw_left, yaw_right}}, {"fire at the lead marker", {fire}}},
        {{"throttle, with the best turn at half", {throttle, faster, slower}}, {"boost", {boost}}},
        {{"roll", {roll_left, roll_right}}, {"slide", {strafe_left, strafe_right}}},
        {{"target ahead", {target_ahead}}, {"nearest", {target_nearest}}, {"attacker", {target_attacker}}},
        {{"missile, once locked", {launch}}, {"flare", {flare}}, {"switch gun", {switch_gun}}},
        {{"power to engines, shields or guns", {power_engines, power_shields, power_guns}}},
        {{"cruise drive", {cruise}}, {"camera", {camera}}, {"map", {map}}, {"scores", {scores}}, {"chat", {chat}}},
    };
    const auto lesson = static_cast<std::size_t>(flown / time_per_hint);
    if (lesson >= lessons.size()) return std::nullopt;
    return hint_of(bindings, lessons[lesson]);
}

std::string warm_up_hint(const input::Bindings& bindings, bool ready) {
    if (ready) return "Ready. Waiting for the others.";
    return hint_of(bindings, {{"ready", {input::Action::ready}}, {"ship and team", {input::Action::hangar}}});
}

std::string spectator_hint(const input::Bindings& bindings, view::SpectatorCamera camera) {
    const std::string what = fmt::format("camera ({})", view::spectator_camera_names[static_cast<std::size_t>(camera)]);
    return hint_of(bindings, {{what, {input::Action::camera}},
                              {"next or previous ship", {input::Action::target_next, input::Action::target_nearest}},
                              {"map", {input::Action::map}}});
}

}  // namespace farplane::ui
