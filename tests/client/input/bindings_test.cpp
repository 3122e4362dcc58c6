#include "client/input/bindings.hpp"

#include <gtest/gtest.h>

#include "client/input/control_capture.hpp"
#include "tests/client/input/devices.hpp"

namespace farplane::input {
namespace {

struct Rig {
    Joysticks joysticks;

    void play(const Events& events) {
        for (const InputEvent& event : events) joysticks.handle(event);
    }

    std::string capture(Action action, const Events& events) {
        ControlCapture capture(action, joysticks);
        for (const InputEvent& event : events) {
            joysticks.handle(event);
            if (const auto control = capture.handle(event, joysticks)) return to_string(*control);
        }
        return "nothing";
    }
};

TEST(Presets, EachFliesAndFightsOnEachLayoutWithNoKeyLostToAnother) {
    Rig rig;
    rig.play(gamepad(0));
    for (std::size_t i = 0; i < preset_names.size() * keyboard_layout_names.size(); ++i) {
        const Bindings bindings =
            preset_bindings(static_cast<Preset>(i / 3), static_cast<KeyboardLayout>(i % 3), rig.joysticks);
        for (const Action action : all_actions) {
            if (action == Action::throttle || action == Action::centre_stick || action == Action::menu) continue;
            EXPECT_FALSE(bindings[action].empty()) << i << " " << info_of(action).key;
        }
    }
}

TEST(Presets, PutTheKeysUnderTheSameFingers) {
    const auto home_keys = [](KeyboardLayout layout) {
        const Bindings bindings = preset_bindings(Preset::mouse, layout);
        std::string keys;
        for (const Action action : {Action::faster, Action::strafe_left, Action::slower, Action::strafe_right}) {
            keys += label_of(bindings[action].front());
        }
        return keys;
    };
    EXPECT_EQ(home_keys(KeyboardLayout::qwerty), "WASD");
    EXPECT_EQ(home_keys(KeyboardLayout::azerty), "ZQSD");
    EXPECT_EQ(home_keys(KeyboardLayout::dvorak), "CommaAOE");
}

TEST(Joysticks, TwoOfOneModelAreToldApart) {
    Rig rig;
    rig.play(stick(0));
    rig.play(stick(1));
    EXPECT_EQ(rig.capture(Action::fire, {JoystickButtonEvent{1, 2}}), "044f:b10a#2 Button 3");
}

TEST(Joysticks, AnAxisHasADeadZoneACurveAndAnInversion) {
    EXPECT_EQ(apply_tuning(0.19, {.dead_zone = 20}), 0);
    EXPECT_DOUBLE_EQ(apply_tuning(0.6, {.dead_zone = 20, .curve = 0}), 0.5);
    EXPECT_DOUBLE_EQ(apply_tuning(0.6, {.dead_zone = 20, .curve = 100}), 0.125);
    EXPECT_DOUBLE_EQ(apply_tuning(1, {.inverted = true}), -1);
}

TEST(Rebinding, ARestingThrottleDoesNotGrabTheBinding) {
    Rig rig;
    rig.play(stick(0));
    Events events = throttle(1);  // plugged in while the game waits
    for (const double jitter : {0.98, 1.0, 0.97}) events.emplace_back(JoystickAxisEvent{0, 4, jitter});
    for (const double push : {-0.1, -0.4, -0.8}) events.emplace_back(JoystickAxisEvent{0, 3, push});
    EXPECT_EQ(rig.capture(Action::roll_left, events), "044f:b10a Axis 4-");
    EXPECT_EQ(rig.capture(Action::roll_right, {JoystickAxisEvent{0, 3, 0}}), "nothing");
    EXPECT_EQ(rig.capture(Action::throttle, {KeyEvent{Key::a}, JoystickAxisEvent{1, 2, 0.3}}), "044f:b687 Axis 3-");
}

TEST(Rebinding, TakesTheControlFromItsOldActionAndBindsBothWaysOfAnAxis) {
    Bindings bindings = preset_bindings(Preset::mouse, KeyboardLayout::qwerty);
    EXPECT_EQ(bindings.rebind(Action::fire, Control::of(Key::f)), Action::flare);
    EXPECT_EQ(bindings[Action::fire], (std::vector{Control::of(Key::f), Control::of(MouseButton::left)}));
    EXPECT_TRUE(bindings[Action::flare].empty());

    bindings.rebind(Action::roll_right, Control::pointer(0, 1));
    EXPECT_EQ(bindings.action_of(Control::pointer(0, -1), false), Action::roll_left);
    EXPECT_EQ(bindings[Action::yaw_left], std::vector{Control::of(Key::left)});
}

}  // namespace
}  // namespace farplane::input
