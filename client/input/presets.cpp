#include <initializer_list>
#include <utility>

#include "client/input/bindings.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::input {
namespace {

using enum Action;

// The key that lies where a QWERTY keyboard has the given letter.
Key in_place_of(Key qwerty, KeyboardLayout layout) {
    using enum Key;
    static constexpr std::array azerty{q, b, c, d, e, f, g, h, i, j, k, l, comma,
                                       n, o, p, a, r, s, t, u, v, z, x, y, w};
    static constexpr std::array dvorak{a, x, j, e,     period, u, i, d, c, h,     t, n, m,
                                       b, r, l, quote, p,      o, y, g, k, comma, q, f, semicolon};
    if (layout == KeyboardLayout::qwerty || qwerty > z) return qwerty;
    const auto& letters = layout == KeyboardLayout::azerty ? azerty : dvorak;
    return letters[static_cast<std::size_t>(qwerty)];
}

// Linux's numbers for an Xbox pad.
namespace xbox {
enum Axis : std::uint8_t { left_x, left_y, left_trigger, right_trigger, right_x, right_y, pad_x, pad_y };
enum Button : std::uint8_t { a, b, x, y, left_bumper, right_bumper, back, start, guide, left_stick, right_stick };
}  // namespace xbox

// Linux's usual numbers for a flight stick and its throttle.
namespace flight_stick {
enum Axis : std::uint8_t { x = 0, y = 1, lever = 2, twist = 3, slider = 4, hat_x = 6, hat_y = 7 };
}  // namespace flight_stick

struct PresetBuilder {
    KeyboardLayout layout;
    Bindings bindings;

    void keys(std::initializer_list<std::pair<Action, Key>> list) {
        for (const auto& [action, key] : list) bindings.rebind(action, Control::of(in_place_of(key, layout)));
    }

    void buttons(const JoystickId& id, std::initializer_list<std::pair<Action, int>> list) {
        for (const auto& [action, button] : list) bindings.add(action, Control::button(id, button));
    }

    // Of the digits, only 1 to 3 reach the game as digits on AZERTY.
    void keyboard() {
        keys({{pitch_up, Key::up}, {pitch_down, Key::down}, {yaw_left, Key::left}, {yaw_right, Key::right}});
        keys({{faster, Key::w}, {slower, Key::s}, {strafe_left, Key::a}, {strafe_right, Key::d}});
        keys({{roll_left, Key::q}, {roll_right, Key::e}, {rise, Key::space}, {sink, Key::left_control}});
        keys({{boost, Key::left_shift}, {cruise, Key::c}, {flare, Key::f}, {switch_gun, Key::x}});
        keys({{power_engines, Key::digit_1}, {power_shields, Key::digit_2}, {power_guns, Key::digit_3}});
        keys({{target_ahead, Key::t}, {target_nearest, Key::r}, {target_next, Key::g}, {target_attacker, Key::h}});
        keys({{camera, Key::v}, {map, Key::m}, {scores, Key::tab}, {chat, Key::enter}, {team_chat, Key::y}});
        keys({{ready, Key::f1}, {hangar, Key::f2}, {graph, Key::f3}, {full_screen, Key::f11}, {screenshot, Key::f12}});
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
        bindings.add(faster, Control::wheel(1));
        bindings.add(slower, Control::wheel(-1));
        keys({{faster, Key::w}, {slower, Key::s}, {target_ahead, Key::t}});
    }

    void gamepad(const JoystickId& id) {
        bindings.rebind(roll_right, Control::axis(id, xbox::left_x, 1));
        bindings.rebind(slower, Control::axis(id, xbox::left_y, 1));
        bindings.rebind(yaw_right, Control::axis(id, xbox::right_x, 1));
        bindings.rebind(pitch_down, Control::axis(id, xbox::right_y, 1));
        bindings.add(launch, Control::axis(id, xbox::left_trigger, 1));
        bindings.add(fire, Control::axis(id, xbox::right_trigger, 1));
        bindings.add(power_engines, Control::axis(id, xbox::pad_x, -1));
        bindings.add(power_guns, Control::axis(id, xbox::pad_x, 1));
        bindings.add(power_shields, Control::axis(id, xbox::pad_y, -1));
        bindings.add(camera, Control::axis(id, xbox::pad_y, 1));
        buttons(id, {{target_ahead, xbox::a},
                     {flare, xbox::b},
                     {switch_gun, xbox::x},
                     {target_next, xbox::y},
                     {boost, xbox::left_bumper}});
        buttons(id, {{target_nearest, xbox::right_bumper},
                     {scores, xbox::back},
                     {menu, xbox::start},
                     {cruise, xbox::left_stick},
                     {target_attacker, xbox::right_stick}});
        buttons(id, {{replay_pause, xbox::a},
                     {replay_back, xbox::left_bumper},
                     {replay_forward, xbox::right_bumper},
                     {replay_slower, xbox::x},
                     {replay_faster, xbox::b}});
    }

    // A lever reads lowest when it is pushed forward. A stick that has none uses its slider.
    void hotas(const Joystick& stick, const Joystick& lever) {
        bindings.rebind(yaw_right, Control::axis(stick.id, flight_stick::x, 1));
        bindings.rebind(pitch_up, Control::axis(stick.id, flight_stick::y, 1));
        bindings.rebind(roll_right, Control::axis(stick.id, flight_stick::twist, 1));
        bindings.rebind(strafe_right, Control::axis(stick.id, flight_stick::hat_x, 1));
        bindings.rebind(sink, Control::axis(stick.id, flight_stick::hat_y, 1));
        const int lever_axis = lever.axes[flight_stick::lever] ? flight_stick::lever : flight_stick::slider;
        bindings.add(throttle, Control::axis(lever.id, lever_axis, -1));
        buttons(stick.id, {{fire, 0}, {launch, 1}, {target_ahead, 2}, {flare, 3}, {target_nearest, 4}});
        buttons(stick.id, {{switch_gun, 5}, {boost, 6}, {cruise, 7}, {target_next, 8}, {target_attacker, 9}});
        if (lever.id != stick.id) buttons(lever.id, {{boost, 0}, {cruise, 1}, {flare, 2}});
    }
};

// The first that does, or does not, call itself a throttle; failing that, the first of all.
const Joystick& first_joystick(const Joysticks& joysticks, bool is_throttle) {
    for (const auto& [slot, joystick] : joysticks.plugged()) {
        const bool named_throttle = folded(joystick.name).find("throttle") != std::string::npos;
        if (named_throttle == is_throttle) return joystick;
    }
    return joysticks.plugged().begin()->second;
}

}  // namespace

Bindings preset_bindings(Preset preset, KeyboardLayout layout, const Joysticks& joysticks) {
    PresetBuilder builder{layout};
    builder.keyboard();
    if (preset == Preset::mouse) builder.mouse();
    if (preset == Preset::trackpad) builder.pointer();
    if (preset != Preset::mouse) builder.fire_by_keys();
    if (!joysticks.plugged().empty()) {
        if (preset == Preset::gamepad) builder.gamepad(first_joystick(joysticks, false).id);
        if (preset == Preset::hotas) builder.hotas(first_joystick(joysticks, false), first_joystick(joysticks, true));
    }
    return builder.bindings;
}

}  // namespace farplane::input
