#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "client/ui/settings_file.hpp"
#include "shared/system/files.hpp"
#include "tests/client/input/devices.hpp"
#include "tests/support/scratch_folder.hpp"

// Farplane 1.0 wrote the sample files. One has its gamepad preset for a wired PS4 pad, with Flare moved to Button 3,
// which is Triangle. The other has its HOTAS preset for AZERTY and a T.16000M, with a toe brake on Faster.

namespace farplane::ui {
namespace {

using input::Action;
using testing::ElementsAre;
using testing::HasSubstr;

class SettingsFrom1 : public testing::Test {
protected:
    static std::string sample(const char* name) { return read_file(std::filesystem::path(SAMPLES) / name, 1 << 16); }

    void load(const std::string& text) { settings = load_settings(folder.write("settings.toml", text)); }

    void send(const input::InputEvent& event) {
        devices.handle(event);
        migrate_bindings(settings, devices, event);
    }

    [[nodiscard]] std::vector<std::string> labels(Action action) const {
        std::vector<std::string> found;
        for (const input::Control& control : settings.bindings[action]) found.push_back(devices.label_of(control));
        return found;
    }

    ScratchFolder folder;
    Settings settings;
    input::Devices devices;
};

TEST_F(SettingsFrom1, APadGetsWhatThePresetMeantAndKeepsWhatThePlayerChose) {
    load(sample("gamepad_1.0.toml"));
    send(input::LayoutEvent{});
    send(input::gamepad(0, input::PadFamily::playstation, "054c:09cc"));
    EXPECT_THAT(labels(Action::fire), ElementsAre("R2", "Space"));
    EXPECT_THAT(labels(Action::menu), ElementsAre("Options"));
    EXPECT_THAT(labels(Action::yaw_left), ElementsAre("Right Stick Left", "Left"));
    EXPECT_THAT(labels(Action::camera), ElementsAre("D-pad Down", "V"));
    EXPECT_THAT(labels(Action::flare), ElementsAre("Triangle", "F"));
    EXPECT_THAT(labels(Action::switch_gun), ElementsAre("X"));  // it lost Button 3 to Flare in 1.0
    EXPECT_EQ(settings.tuning(input::pad_id, input::pad::right_x).dead_zone, 22);
    EXPECT_EQ(settings.name, "Ada");
}

TEST_F(SettingsFrom1, APadSavedUnderItsBluetoothAdapterIsFound) {
    std::string text = sample("gamepad_1.0.toml");
    for (std::size_t at = 0; (at = text.find("054c:09cc")) != std::string::npos;) text.replace(at, 9, "8087:0026");
    load(text);
    send(input::gamepad(0, input::PadFamily::playstation, "054c:09cc"));
    EXPECT_THAT(labels(Action::flare), ElementsAre("Triangle", "F"));
}

TEST_F(SettingsFrom1, ATriggerOnFasterNoLongerSlowsTheShipAtRest) {
    load("[bindings]\nfaster = '045e:028e Axis 4+'\nslower = '045e:028e Axis 4-'");
    send(input::gamepad(0));
    EXPECT_THAT(labels(Action::faster), ElementsAre("RT"));
    EXPECT_THAT(labels(Action::slower), ElementsAre());
}

TEST_F(SettingsFrom1, AStickAndPedalsAreRenumberedWhenTheyArePluggedInEvenAfterASave) {
    using enum input::AxisUsage;
    load(sample("hotas_1.0.toml"));
    send(input::LayoutEvent{input::azerty()});
    const std::filesystem::path file = folder.path() / "settings.toml";
    save_settings(file, settings);
    EXPECT_THAT(read_file(file, 1 << 16), HasSubstr("version = 2"));
    ASSERT_TRUE(load_settings(file) == settings);

    send(input::stick(0));
    send(input::JoystickPlugEvent{1, true, {"044f:b679", "T-Rudder", {}, {{x, 1}, {y, 1}, {z}}}});
    const auto first = [this](Action action) { return to_string(settings.bindings[action].front()); };
    EXPECT_EQ(first(Action::roll_right), "044f:b10a Axis 3+");  // the twist, which was Axis 4
    EXPECT_EQ(first(Action::throttle), "044f:b10a Axis 4-");    // the lever, which was Axis 3
    EXPECT_EQ(first(Action::sink), "044f:b10a Hat Down");
    EXPECT_EQ(first(Action::fire), "044f:b10a Button 1");
    EXPECT_EQ(first(Action::faster), "044f:b679 Pedal 1-");
    EXPECT_EQ(first(Action::slower), "S");
    EXPECT_TRUE(settings.tuning("044f:b10a", 2).inverted);
}

TEST_F(SettingsFrom1, KeysStayOnTheLettersThatTheyWereOn) {
    load(sample("hotas_1.0.toml"));
    send(input::LayoutEvent{input::azerty()});
    EXPECT_EQ(settings.bindings.action_of(input::Control::of(input::Key::w), false), Action::faster);
    EXPECT_EQ(devices.label_of(input::Control::of(input::Key::w)), "Z");
    EXPECT_THAT(labels(Action::map), ElementsAre("Comma", "Touchpad"));

    // This player had a German keyboard, and had left the layout at QWERTY.
    load(sample("gamepad_1.0.toml"));
    send(input::LayoutEvent{input::qwertz()});
    EXPECT_THAT(labels(Action::team_chat), ElementsAre("Y"));
    EXPECT_THAT(settings.bindings[Action::team_chat], ElementsAre(input::Control::of(input::Key::z)));
}

TEST_F(SettingsFrom1, WithNoLatinLayoutKeysGoWhereAUsKeyboardHasThem) {
    load(sample("gamepad_1.0.toml"));
    send(input::LayoutEvent{input::russian()});
    EXPECT_THAT(labels(Action::strafe_left), ElementsAre("Ф"));
}

}  // namespace
}  // namespace farplane::ui
