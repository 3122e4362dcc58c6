#include "client/ui/input/controls.hpp"

#include <gtest/gtest.h>

#include "client/ui/frame_layout.hpp"
#include "client/ui/input/control_capture.hpp"
#include "client/ui/settings_file.hpp"
#include "shared/system/files.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;
using Events = std::vector<InputEvent>;

// What a device reports as it is plugged in: each of its axes at rest.
Events plugged(int slot, const std::string& model, const std::string& name, const std::map<int, double>& rest) {
    Events events{JoystickPlugEvent{slot, true, model, name}};
    for (const auto& [axis, position] : rest) events.emplace_back(JoystickAxisEvent{slot, axis, position});
    return events;
}

Events gamepad(int slot) {
    return plugged(slot, "045e:028e", "X-Box 360 pad", {{0, 0.03}, {1, -0.06}, {2, -1}, {3, -1}, {4, 0.05}, {5, 0}});
}
Events stick(int slot) { return plugged(slot, "044f:b10a", "T.16000M", {{0, 0}, {1, 0}, {3, 0}, {4, 1}}); }
Events throttle(int slot) { return plugged(slot, "044f:b687", "TWCS Throttle", {{0, 0}, {1, 0}, {2, 1}}); }

struct Rig {
    Settings settings;
    Joysticks joysticks;
    Controls controls{settings, joysticks};

    Input play(const Events& events, Duration elapsed = 0s) {
        for (const InputEvent& event : events) {
            joysticks.handle(event);
            controls.handle(event);
        }
        controls.advance(elapsed);
        return controls.take_input();
    }

    void choose(Preset preset) {
        settings.preset = preset;
        apply_preset(settings, joysticks);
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

TEST(Controls, ATapBetweenTwoTicksCountsOnce) {
    Rig rig;
    EXPECT_TRUE(rig.play({MouseButtonEvent{MouseButton::left, true}, MouseButtonEvent{MouseButton::left, false}}).fire);
    EXPECT_FALSE(rig.play({}).fire);
}

TEST(Controls, ThePointerIsAStickThatStaysWhereItIsLeft) {
    Rig rig;
    const Input half = rig.play({PointerEvent{.right = 130}}, 1s);
    EXPECT_NEAR(half.yaw, 51, 1);  // 0.49 past the dead zone, a quarter cubic
    EXPECT_EQ(rig.play({}, 1s), half);
    EXPECT_EQ(rig.play({PointerEvent{.right = 9000}}).yaw, 127);
    EXPECT_EQ(rig.play({PointerEvent{.right = -260}}).yaw, 0);

    rig.settings.sensitivity = 200;
    rig.settings.invert_pointer = true;
    EXPECT_EQ(rig.play({PointerEvent{.down = 65}}).pitch, -half.yaw);
}

TEST(Controls, AreTheSameAt30And60And240FramesASecond) {
    const auto after_half_a_second = [](int rate) {
        Rig rig;
        rig.settings.centring = 20;
        Input input = rig.play({PointerEvent{.right = 200}, KeyEvent{Key::w}});
        for (int frame = 0; frame < rate / 2; ++frame) input = rig.play({}, Duration(1s) / rate);
        return input;
    };
    EXPECT_EQ(after_half_a_second(30).throttle, 79);  // 1.25 a second
    EXPECT_GT(after_half_a_second(30).yaw, 0);
    EXPECT_EQ(after_half_a_second(30), after_half_a_second(60));
    EXPECT_EQ(after_half_a_second(30), after_half_a_second(240));
}

TEST(Controls, TheThrottleStopsAtZeroAndReversesOnlyWhileHeld) {
    Rig rig;
    rig.controls.begin_life();
    EXPECT_EQ(rig.play({KeyEvent{Key::s}}, 1s).throttle, 0);
    EXPECT_EQ(rig.play({}, 400ms).throttle, -127);
    EXPECT_EQ(rig.play({KeyEvent{Key::s, false}}, 10ms).throttle, 0);
    EXPECT_EQ(rig.play({WheelEvent{1}, WheelEvent{1}}).throttle, 25);
}

TEST(Controls, LosingTheFocusLetsGoOfEverything) {
    Rig rig;
    EXPECT_NE(rig.play({KeyEvent{Key::d}, KeyEvent{Key::left_shift}, PointerEvent{.right = 200}}), Input{});
    EXPECT_EQ(rig.play({FocusEvent{false}, PointerEvent{.right = 200}}), Input{});
    EXPECT_EQ(rig.play({FocusEvent{true}}), Input{});
}

TEST(Controls, AReplayTakesItsKeysFromFlight) {
    const Rig rig;
    Controls in_replay(rig.settings, rig.joysticks, true);
    EXPECT_EQ(in_replay.handle(KeyEvent{Key::space}), std::vector{Action::replay_pause});
    EXPECT_FALSE(in_replay.held(Action::rise));
}

TEST(Presets, EachFliesAndFightsOnEachLayoutWithNoKeyLostToAnother) {
    Rig rig;
    rig.play(gamepad(0));
    for (std::size_t i = 0; i < preset_names.size() * keyboard_layout_names.size(); ++i) {
        const Bindings bindings =
            preset_bindings(static_cast<Preset>(i / 3), static_cast<KeyboardLayout>(i % 3), rig.joysticks);
        for (const Action action : all_actions) {
            if (action == Action::throttle || action == Action::centre_stick || action == Action::menu) continue;
            EXPECT_FALSE(bindings[action].empty()) << i << " " << text_of(action).key;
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

TEST(Joysticks, AGamepadAtRestDoesNothingAndItsTriggerFires) {
    Rig rig;
    rig.play(gamepad(0));
    rig.choose(Preset::gamepad);
    EXPECT_EQ(rig.play(gamepad(0), 1s), Input{});
    const Input input =
        rig.play({JoystickAxisEvent{0, 3, 0.2}, JoystickAxisEvent{0, 3, 1}, JoystickAxisEvent{0, 4, -1}});
    EXPECT_EQ(input, (Input{.yaw = -127, .fire = true}));
    EXPECT_EQ(rig.play({JoystickPlugEvent{0, false}}), Input{});
}

TEST(Joysticks, AHotasIsRememberedWhenItComesBackInOtherSockets) {
    Rig rig;
    rig.play(throttle(0));
    rig.play(stick(1));
    rig.choose(Preset::hotas);
    rig.play({JoystickPlugEvent{0, false}, JoystickPlugEvent{1, false}});
    rig.play(stick(0));
    EXPECT_EQ(rig.play(throttle(5)).throttle, 0);
    const Input input =
        rig.play({JoystickAxisEvent{5, 2, -0.5}, JoystickAxisEvent{0, 1, 1}, JoystickButtonEvent{5, 0}});
    EXPECT_EQ(input, (Input{.pitch = -127, .throttle = 95, .boost = true}));
}

TEST(Joysticks, KeysOverrideALeverUntilItMoves) {
    Rig rig;
    rig.play(throttle(0));
    rig.choose(Preset::hotas);
    rig.play({});
    rig.play({KeyEvent{Key::w}}, 1s);
    EXPECT_EQ(rig.play({KeyEvent{Key::w, false}, JoystickAxisEvent{0, 2, 0.99}}).throttle, 127);
    EXPECT_EQ(rig.play({JoystickAxisEvent{0, 2, 0.6}}).throttle, 25);
}

TEST(Joysticks, TwoOfOneModelAreToldApart) {
    Rig rig;
    rig.play(stick(0));
    rig.play(stick(1));
    EXPECT_EQ(rig.capture(Action::fire, {JoystickButtonEvent{1, 2}}), "044f:b10a#2 Button 3");
}

TEST(Joysticks, AnAxisHasADeadZoneACurveAndAnInversion) {
    EXPECT_EQ(shaped(0.19, {.dead_zone = 20}), 0);
    EXPECT_DOUBLE_EQ(shaped(0.6, {.dead_zone = 20, .curve = 0}), 0.5);
    EXPECT_DOUBLE_EQ(shaped(0.6, {.dead_zone = 20, .curve = 100}), 0.125);
    EXPECT_DOUBLE_EQ(shaped(1, {.inverted = true}), -1);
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

TEST(SettingsFile, KeepsEverySetting) {
    const ScratchFolder folder;
    Rig rig;
    rig.play(gamepad(0));
    Settings& settings = rig.settings;
    for (const SettingField& field : setting_fields()) {
        field.set(settings, field.get(settings) == field.high ? field.low : field.high);
    }
    rig.choose(Preset::gamepad);
    settings.name = "Ада \"Ace\" \\ 星";
    settings.game.arena = "belt";
    settings.favourites = {"a.example:1", "b.example:2"};
    settings.axes[{"045e:028e", 4}] = {.dead_zone = 3, .curve = 80, .inverted = true};
    settings.bindings.clear(Action::flare);
    for (int key = 0; key < key_count; ++key) {
        const Control control = Control::of(static_cast<Key>(key));
        EXPECT_EQ(parse_control(to_string(control)), control);
    }
    save_settings(folder.path() / "settings.toml", settings);
    EXPECT_TRUE(load_settings(folder.path() / "settings.toml") == settings);
}

TEST(SettingsFile, ReadsWhatAPersonTypes) {
    const ScratchFolder folder;
    const Settings settings = load_settings(
        folder.write("settings.toml",
                     "\xEF\xBB\xBF[controls]\r\nlayout = \"azerty\"\r\n\r\n[bindings]\r\nfire = \" left  CTRL\"\r\n"));
    EXPECT_EQ(settings.bindings[Action::fire], std::vector{Control::of(Key::left_control)});
    EXPECT_EQ(settings.bindings.action_of(Control::of(Key::z), false), Action::faster);
}

TEST(SettingsFile, TakesABareFrameCapAndAFavouriteWithoutItsPort) {
    const ScratchFolder folder;
    const Settings settings =
        load_settings(folder.write("settings.toml", "display.frame_cap = 144\nservers.favourites = ['Example.org']"));
    EXPECT_EQ(settings.frame_cap, FrameCap::fps_144);
    EXPECT_EQ(settings.favourites, std::vector<std::string>{"example.org:32000"});
}

TEST(SettingsFile, ABrokenOneIsNamedAndNeverOverwritten) {
    const ScratchFolder folder;
    for (const std::string text :
         {"\nname = ", "[sound]\nvolume = 101", "[sound]\nvolum = 1", "\nversion = 2",
          "[bindings]\nfire = [\"Button 1\"]", "[display]\nlook = 3", "[display]\nframe_cap = 75",
          "[servers]\nrecent = ['a:b']", "bindings.cruise = 'F'\nbindings.flare = 'F'"}) {
        const auto file = folder.write("settings.toml", text);
        EXPECT_NE(error_text([&] { save_settings(file, {}); }).find("settings.toml:2"), std::string::npos) << text;
        EXPECT_EQ(read_file(file, 100), text);
    }
}

TEST(FrameLayout, FillsAWindowOfAnyShapeWithWholePixels) {
    const auto picture = [](Size window, Look look) { return frame_layout(window, {.look = look}).picture; };
    EXPECT_EQ(picture({1920, 1080}, Look::standard), (Size{960, 540}));
    EXPECT_EQ(picture({3840, 2160}, Look::standard), (Size{960, 540}));
    EXPECT_EQ(picture({3440, 1440}, Look::standard), (Size{1147, 480}));
    EXPECT_EQ(picture({500, 2160}, Look::standard), (Size{500, 2160}));
    EXPECT_EQ(picture({3840, 2160}, Look::native), (Size{3840, 2160}));
    EXPECT_EQ(picture({100, 40}, Look::native), (Size{320, 200}));
    EXPECT_EQ(frame_layout({1920, 1080}, {.look = Look::classic}).shown, (Size{1440, 1080}));
    EXPECT_EQ(frame_layout({7680, 4320}, {.look = Look::native, .anti_aliasing = true}).framebuffer(),
              (Size{7680, 4320}));
}

}  // namespace
}  // namespace farplane
