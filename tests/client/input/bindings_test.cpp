#include "client/input/bindings.hpp"

#include <gtest/gtest.h>

#include "client/input/control_capture.hpp"
#include "tests/client/input/devices.hpp"

namespace farplane::input {
namespace {

struct Rig {
    Devices devices;

    void play(const Events& events) {
        for (const InputEvent& event : events) devices.handle(event);
    }

    std::string capture(Action action, const Events& events) {
        ControlCapture capture(action, devices);
        for (const InputEvent& event : events) {
            devices.handle(event);
            if (const auto control = capture.handle(event, devices)) return to_string(*control);
        }
        return "nothing";
    }
};

TEST(Presets, EachFliesAndFightsWithNoControlLostToAnother) {
    Rig rig;
    rig.play({stick(0)});
    for (std::size_t i = 0; i < preset_names.size(); ++i) {
        const Bindings bindings = preset_bindings(static_cast<Preset>(i), rig.devices);
        for (const Action action : all_actions) {
            if (action == Action::throttle || action == Action::centre_stick) continue;
            EXPECT_FALSE(bindings[action].empty()) << i << " " << info_of(action).key;
        }
        EXPECT_EQ(bindings.action_of(Control::trigger(pad::right_trigger), false), Action::fire);
    }
}

TEST(Presets, PutTheKeysUnderTheSameFingersAndNameThemByTheLayout) {
    const auto home_keys = [](const KeyboardLayout& layout) {
        Rig rig;
        rig.play({LayoutEvent{layout}});
        const Bindings bindings = preset_bindings(Preset::mouse);
        std::string keys;
        for (const Action action : {Action::faster, Action::strafe_left, Action::slower, Action::strafe_right}) {
            keys += rig.devices.label_of(bindings[action].front());
        }
        return keys;
    };
    EXPECT_EQ(home_keys({}), "WASD");
    EXPECT_EQ(home_keys(azerty()), "ZQSD");
    EXPECT_EQ(home_keys(russian()), "ЦФЫВ");
}

TEST(KeyboardLayout, AShortcutGoesByItsLatinLetterOrElseByPosition) {
    EXPECT_EQ(azerty().as_shortcut(Key::a), Key::q);
    EXPECT_EQ(russian().as_shortcut(Key::v), Key::v);
}

TEST(Joysticks, TwoOfOneModelAreToldApart) {
    Rig rig;
    rig.play({stick(0)});
    rig.play({stick(1)});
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
    rig.play({stick(0)});
    Events events{throttle(1), JoystickAxisEvent{1, 2, 1}};  // plugged in while the game waits
    for (const double jitter : {0.98, 1.0, 0.97}) events.emplace_back(JoystickAxisEvent{0, 3, jitter});
    for (const double push : {-0.1, -0.4, -0.8}) events.emplace_back(JoystickAxisEvent{0, 2, push});
    EXPECT_EQ(rig.capture(Action::roll_left, events), "044f:b10a Axis 3-");
    EXPECT_EQ(rig.capture(Action::roll_right, {JoystickAxisEvent{0, 2, 0}}), "nothing");
    EXPECT_EQ(rig.capture(Action::throttle, {KeyEvent{Key::a}, JoystickAxisEvent{1, 2, 0.3}}), "044f:b687 Axis 3-");
}

TEST(Rebinding, TakesTheControlFromItsOldActionAndBindsBothWaysOfAnAxis) {
    Bindings bindings = preset_bindings(Preset::mouse);
    EXPECT_EQ(bindings.rebind(Action::fire, Control::of(Key::f)), Action::flare);
    EXPECT_EQ(bindings[Action::fire],
              (std::vector{Control::of(Key::f), Control::of(MouseButton::left), Control::trigger(pad::right_trigger)}));
    EXPECT_EQ(bindings[Action::flare], std::vector{Control::of(pad::east)});

    bindings.rebind(Action::roll_right, Control::pointer(0, 1));
    EXPECT_EQ(bindings.action_of(Control::pointer(0, -1), false), Action::roll_left);
    EXPECT_EQ(bindings[Action::yaw_left],
              (std::vector{Control::of(Key::left), Control::axis(pad_id, pad::right_x, -1)}));
}

}  // namespace
}  // namespace farplane::input
