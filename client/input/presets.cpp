#include <algorithm>
#include <initializer_list>
#include <utility>

#include "client/input/bindings.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::input {
namespace {

using enum Action;

// The axis with the first of these usages that the joystick has. If it does not say what its axes are, the usual one.
std::optional<int> axis_used_as(const Joystick& joystick, std::initializer_list<AxisUsage> usages, int usual) {
    const std::vector<AxisInfo>& axes = joystick.info.axes;
    for (const AxisUsage usage : usages) {
        const auto found = std::ranges::find(axes, usage, &AxisInfo::usage);
        if (found != axes.end()) return static_cast<int>(found - axes.begin());
    }
    const bool has_usual =
        usual < std::ssize(axes) && axes[static_cast<std::size_t>(usual)].usage == AxisUsage::unknown;
    return has_usual ? std::optional(usual) : std::nullopt;
}

struct PresetBuilder {
    Bindings bindings;

    void keys(std::initializer_list<std::pair<Action, Key>> list) {
        for (const auto& [action, key] : list) bindings.rebind(action, Control::of(key));
    }

    void buttons(const JoystickId& id, std::initializer_list<std::pair<Action, int>> list) {
        for (const auto& [action, button] : list) bindings.add(action, Control::button(id, button));
    }

    void keyboard() {
        keys({{pitch_up, Key::up}, {pitch_down, Key::down}, {yaw_left, Key::left}, {yaw_right, Key::right}});
        keys({{faster, Key::w}, {slower, Key::s}, {strafe_left, Key::a}, {strafe_right, Key::d}});
        keys({{roll_left, Key::q}, {roll_right, Key::e}, {rise, Key::space}, {sink, Key::left_control}});
        keys({{boost, Key::left_shift}, {cruise, Key::c}, {flare, Key::f}, {switch_gun, Key::x}});
        keys({{power_engines, Key::digit_1}, {power_shields, Key::digit_2}, {power_guns, Key::digit_3}});
        keys({{target_ahead, Key::t}, {target_nearest, Key::r}, {target_next, Key::g}, {target_attacker, Key::h}});
        keys({{target_objective, Key::o}, {target_ally, Key::i}, {match_speed, Key::n}, {look_behind, Key::grave}});
        keys({{camera, Key::v}, {map, Key::m}, {scores, Key::tab}, {chat, Key::enter}, {team_chat, Key::y}});
        keys({{call, Key::digit_4}, {wing_chat, Key::u}});
        keys({{ready, Key::f1}, {hangar, Key::f2}, {graph, Key::f3}, {full_screen, Key::f11}, {screenshot, Key::f12}});
        keys({{save_clip, Key::f9}});
        keys({{replay_pause, Key::space}, {replay_back, Key::left}, {replay_forward, Key::right}});
        keys({{replay_slower, Key::down}, {replay_faster, Key::up}});
    }

    void fire_by_keys() { keys({{fire, Key::space}, {launch, Key::b}, {rise, Key::z}}); }

    void pointer() {
        bindings.rebind(yaw_right, Control::pointer(pointer_x, 1));
        bindings.rebind(pitch_down, Control::pointer(pointer_y, 1));
        bindings.add(fire, Control::of(MouseButton::left));
        bindings.add(launch, Control::of(MouseButton::right));
    }

    void mouse() {
        pointer();
        keys({{centre_stick, Key::z}});
        bindings.add(target_ahead, Control::of(MouseButton::middle));
        bindings.add_if_free(call, Control::of(MouseButton::back));
        bindings.add(faster, Control::wheel(1));
        bindings.add(slower, Control::wheel(-1));
        keys({{faster, Key::w}, {slower, Key::s}, {target_ahead, Key::t}});
    }

    void pad_axis(int axis, Action negative, Action positive) {
        bindings.add_if_free(negative, Control::axis(pad_id, axis, -1));
        bindings.add_if_free(positive, Control::axis(pad_id, axis, 1));
    }

    void pad_buttons(std::initializer_list<std::pair<Action, pad::Button>> list) {
        for (const auto& [action, button] : list) bindings.add_if_free(action, Control::of(button));
    }

    void gamepad() {
        pad_axis(pad::left_x, roll_left, roll_right);
        pad_axis(pad::left_y, faster, slower);
        pad_axis(pad::right_x, yaw_left, yaw_right);
        pad_axis(pad::right_y, pitch_up, pitch_down);
        pad_axis(first_hat_axis, power_engines, power_guns);
        pad_axis(first_hat_axis + 1, power_shields, camera);
        bindings.add_if_free(call, Control::axis(pad_id, first_hat_axis + 1, 1));
        bindings.add_if_free(launch, Control::trigger(pad::left_trigger));
        bindings.add_if_free(fire, Control::trigger(pad::right_trigger));
        pad_buttons(
            {{target_ahead, pad::south}, {flare, pad::east}, {switch_gun, pad::west}, {target_next, pad::north}});
        pad_buttons({{boost, pad::left_shoulder}, {target_nearest, pad::right_shoulder}, {slide, pad::right_shoulder}});
        pad_buttons({{cruise, pad::left_stick}, {target_attacker, pad::right_stick}});
        pad_buttons({{scores, pad::back}, {menu, pad::start}, {screenshot, pad::share}, {map, pad::touchpad}});
        pad_buttons({{replay_pause, pad::south}, {replay_slower, pad::west}, {replay_faster, pad::east}});
        pad_buttons({{replay_back, pad::left_shoulder}, {replay_forward, pad::right_shoulder}});
    }

    // A lever reads lowest when it is pushed forward.
    void hotas(const Joystick& stick, const Joystick& lever) {
        constexpr int third_axis = 2;
        constexpr int fourth_axis = 3;
        const bool is_one_device = lever.id == stick.id;
        bindings.rebind(yaw_right, Control::axis(stick.id, 0));
        bindings.rebind(pitch_up, Control::axis(stick.id, 1));
        bindings.rebind(strafe_right, Control::axis(stick.id, first_hat_axis));
        bindings.rebind(sink, Control::axis(stick.id, first_hat_axis + 1));
        if (const auto twist = axis_used_as(stick, {AxisUsage::rz, AxisUsage::rudder}, third_axis)) {
            bindings.rebind(roll_right, Control::axis(stick.id, *twist));
        }
        const int usual_lever = is_one_device ? fourth_axis : third_axis;
        if (const auto axis = axis_used_as(lever, {AxisUsage::z, AxisUsage::throttle, AxisUsage::rx}, usual_lever)) {
            bindings.add(throttle, Control::axis(lever.id, *axis, -1));
        }
        buttons(stick.id, {{fire, 0}, {launch, 1}, {target_ahead, 2}, {flare, 3}, {target_nearest, 4}});
        buttons(stick.id,
                {{switch_gun, 5}, {boost, 6}, {cruise, 7}, {target_next, 8}, {target_attacker, 9}, {call, 10}});
        if (!is_one_device) buttons(lever.id, {{boost, 0}, {cruise, 1}, {flare, 2}});
    }
};

// The first that does, or does not, call itself a throttle; failing that, the first of all. Pads do not count, and nor
// do pedals, which have no buttons.
const Joystick* first_flight_control(const Devices& devices, bool is_throttle) {
    const Joystick* first = nullptr;
    for (const auto& [slot, joystick] : devices.joysticks()) {
        if (joystick.info.pad || joystick.info.buttons == 0) continue;
        const bool named_throttle = folded(joystick.info.name).find("throttle") != std::string::npos;
        if (named_throttle == is_throttle) return &joystick;
        if (!first) first = &joystick;
    }
    return first;
}

}  // namespace

bool is_available(Preset preset, const Devices& devices) {
    if (preset == Preset::gamepad) return devices.find(pad_id) != nullptr;
    return preset != Preset::hotas || first_flight_control(devices, false) != nullptr;
}

Bindings preset_bindings(Preset preset, const Devices& devices) {
    PresetBuilder builder;
    builder.keyboard();
    if (preset == Preset::mouse) builder.mouse();
    if (preset == Preset::trackpad) builder.pointer();
    if (preset != Preset::mouse) builder.fire_by_keys();
    builder.gamepad();
    if (const Joystick* stick = first_flight_control(devices, false); stick && preset == Preset::hotas) {
        builder.hotas(*stick, *first_flight_control(devices, true));
    }
    return builder.bindings;
}

}  // namespace farplane::input
