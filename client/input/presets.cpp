#include <initializer_list>
#include <utility>

#include "client/input/bindings.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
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
    return (layout == KeyboardLayout::azerty ? azerty : dvorak)[static_cast<std::size_t>(qwerty)];
}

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
        bindings.rebind(yaw_right, Control::pointer(0, 1));
        bindings.rebind(pitch_down, Control::pointer(1, 1));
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

    // Numbered as Linux numbers an Xbox pad. SFML orders the axes X, Y, Z, R, U, V, and R is the right trigger.
    void gamepad(const JoystickId& id) {
        bindings.rebind(roll_right, Control::axis(id, 0, 1));
        bindings.rebind(slower, Control::axis(id, 1, 1));
        bindings.rebind(yaw_right, Control::axis(id, 4, 1));
        bindings.rebind(pitch_down, Control::axis(id, 5, 1));
        bindings.add(launch, Control::axis(id, 2, 1));
        bindings.add(fire, Control::axis(id, 3, 1));
        bindings.add(power_engines, Control::axis(id, 6, -1));
        bindings.add(power_guns, Control::axis(id, 6, 1));
        bindings.add(power_shields, Control::axis(id, 7, -1));
        bindings.add(camera, Control::axis(id, 7, 1));
        buttons(id, {{target_ahead, 0}, {flare, 1}, {switch_gun, 2}, {target_next, 3}, {boost, 4}});
        buttons(id, {{target_nearest, 5}, {scores, 6}, {menu, 7}, {cruise, 9}, {target_attacker, 10}});
        buttons(id, {{replay_pause, 0}, {replay_back, 4}, {replay_forward, 5}, {replay_slower, 2}, {replay_faster, 1}});
    }

    // The stick twists on R. A lever is on Z, or where a stick has no Z, on U, and reads lowest when pushed forward.
    void hotas(const Joystick& stick, const Joystick& lever) {
        bindings.rebind(yaw_right, Control::axis(stick.id, 0, 1));
        bindings.rebind(pitch_up, Control::axis(stick.id, 1, 1));
        bindings.rebind(roll_right, Control::axis(stick.id, 3, 1));
        bindings.rebind(strafe_right, Control::axis(stick.id, 6, 1));
        bindings.rebind(sink, Control::axis(stick.id, 7, 1));
        bindings.add(throttle, Control::axis(lever.id, lever.axes[2] ? 2 : 4, -1));
        buttons(stick.id, {{fire, 0}, {launch, 1}, {target_ahead, 2}, {flare, 3}, {target_nearest, 4}});
        buttons(stick.id, {{switch_gun, 5}, {boost, 6}, {cruise, 7}, {target_next, 8}, {target_attacker, 9}});
        if (lever.id != stick.id) buttons(lever.id, {{boost, 0}, {cruise, 1}, {flare, 2}});
    }
};

// The first that does, or does not, call itself a throttle; failing that, the first of all.
const Joystick& first_joystick(const Joysticks& joysticks, bool is_throttle) {
    for (const auto& [slot, joystick] : joysticks.plugged()) {
        if ((folded(joystick.name).find("throttle") != std::string::npos) == is_throttle) return joystick;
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

}  // namespace farplane
