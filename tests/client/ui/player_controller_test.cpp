#include "client/ui/match/player_controller.hpp"

#include <gmock/gmock.h>

#include "client/ui/match/prompts.hpp"
#include "client/view/map_options.hpp"
#include "tests/client/input/devices.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/watched_match.hpp"

namespace farplane::ui {
namespace {

using namespace std::chrono_literals;
using input::Key;
using input::MouseButton;

// A pilot who leads a wing of one, with the map of a conquest open.
class TheMap : public testing::Test {
protected:
    TheMap() {
        fight.advance(1s);
        show();
        press(Key::m);
    }

    void show(Duration elapsed = 16ms) {
        match.sight = fight.sight(ShipId{});
        match.sight.wing.members = {{.id = ShipId{}, .alive = true}};
        controller.advance(elapsed);
        controller.observe({}, {elapsed, elapsed}, {});
        words.clear();
        controller.draw({.transcript = &words}, frame);
    }

    void press(Key key) {
        controller.handle(input::KeyEvent{key, true});
        controller.handle(input::KeyEvent{key, false});
        show();
    }

    [[nodiscard]] const sim::Objective& labelled(std::string_view label, Team team = Team::none) const {
        return *std::ranges::find_if(match.sight.objectives, [&](const sim::Objective& objective) {
            return objective.label == label && objective.team == team;
        });
    }

    [[nodiscard]] input::PointerPosition pixel_of(const sim::Objective& objective) const {
        for (int y = 0; y < frame.size().height; y += 2) {
            for (int x = 0; x < frame.size().width; x += 2) {
                if (controller.view().gap_on_map(*objective.position, {x, y}).value_or(1_fx) < 0.01_fx) return {x, y};
            }
        }
        return {-1000, -1000};
    }

    void click(MouseButton button, input::PointerPosition at) {
        controller.handle(input::MouseButtonEvent{button, true, at});
        EXPECT_FALSE(controller.take_input().fire);
        controller.handle(input::MouseButtonEvent{button, false, at});
        show();
    }

    [[nodiscard]] bool says(std::string_view text) const {
        return std::ranges::count(words, text, &view::TranscriptEntry::text) > 0;
    }

    WatchedMatch fight{{.mode = built_in_mode::conquest, .seed = 3}, 2};
    CurrentMatch match;
    Settings settings;
    input::Devices devices;
    audio::Mixer mixer;
    PlayerController controller{match, settings, devices, render::Font(), mixer};
    render::Framebuffer frame{{640, 360}};
    view::Transcript words;
};

TEST_F(TheMap, ShowsTheOrderTheStationsAndWhereThePilotWillSpawn) {
    EXPECT_FALSE(controller.wants_pointer());
    for (const char* text : {"TAKE ANVIL 3", "ANVIL 2", "ANVIL 5", "SPAWN (AUTO)"}) EXPECT_TRUE(says(text)) << text;
}

TEST_F(TheMap, KeysStepThroughTheOwnSpawnsAndBackToAutomatic) {
    press(Key::g);
    EXPECT_EQ(match.spawn_choice.objective, labelled("ANVIL 1").id);
    EXPECT_TRUE(says("SPAWN"));
    press(Key::g);
    EXPECT_EQ(match.spawn_choice.objective, labelled("FLAGSHIP").id);
    press(Key::g);
    EXPECT_EQ(match.spawn_choice, sim::SpawnChoice{});
    press(Key::r);
    EXPECT_EQ(match.spawn_choice.objective, labelled("FLAGSHIP").id);
}

TEST_F(TheMap, APadAloneIsToldOfItAndChoosesASpawnAndAnOrder) {
    const auto tap = [this](input::pad::Button button) {
        for (const bool down : {true, false}) {
            devices.handle(input::JoystickButtonEvent{0, button, down});
            controller.handle(input::JoystickButtonEvent{0, button, down});
        }
        show();
    };
    const auto choose_map_in_menu = [this] {
        match.chosen_action = input::Action::map;
        show();
    };
    choose_map_in_menu();
    ASSERT_FALSE(controller.camera().map);
    input::JoystickPlugEvent pad = input::gamepad(0);
    pad.info.absent_buttons = {input::pad::touchpad};  // which would open the map
    devices.handle(pad);
    tap(input::pad::guide);
    EXPECT_THAT(respawn_prompt(ControlNames(settings.bindings, devices)), testing::StartsWith("[Start] menu"));

    choose_map_in_menu();
    EXPECT_TRUE(says("[Y / RB]"));
    tap(input::pad::north);
    tap(input::pad::north);
    EXPECT_EQ(match.spawn_choice.objective, labelled("FLAGSHIP").id);
    tap(input::pad::right_shoulder);
    EXPECT_EQ(match.spawn_choice.objective, labelled("ANVIL 1").id);
    tap(input::pad::south);
    show(1s);
    EXPECT_EQ(match.order_to_send, labelled("TAKE ANVIL 3", Team::red).id);
}

TEST_F(TheMap, AClickChoosesAnOwnStationAndADragOnlyTurnsTheMap) {
    click(MouseButton::left, pixel_of(labelled("ANVIL 5")));
    EXPECT_EQ(match.spawn_choice, sim::SpawnChoice{});
    const input::PointerPosition own = pixel_of(labelled("ANVIL 1"));
    click(MouseButton::left, own);
    EXPECT_EQ(match.spawn_choice.objective, labelled("ANVIL 1").id);
    click(MouseButton::left, own);
    EXPECT_EQ(match.spawn_choice, sim::SpawnChoice{});

    controller.handle(input::MouseButtonEvent{MouseButton::left, true, {own.x + 100, own.y}});
    controller.handle(input::PointerEvent{own});
    controller.handle(input::MouseButtonEvent{MouseButton::left, false, own});
    show();
    EXPECT_EQ(match.spawn_choice, sim::SpawnChoice{});
    EXPECT_GT(controller.view().gap_on_map(*labelled("ANVIL 1").position, {own.x, own.y}), 0.04_fx);
}

TEST_F(TheMap, ALeaderOrdersTheWingByARightClickOrOnceTheKeyHasSettled) {
    const sim::Objective take = labelled("TAKE ANVIL 3", Team::red);
    click(MouseButton::right, pixel_of(take));
    EXPECT_EQ(std::exchange(match.order_to_send, std::nullopt), take.id);

    press(Key::t);
    EXPECT_EQ(match.order_to_send, std::nullopt);
    show(1s);
    EXPECT_EQ(match.order_to_send, take.id);
}

class PlayerControllerTest : public testing::Test {
protected:
    PlayerControllerTest() {
        fight.advance(1s);
        observe();
    }

    void observe(const std::vector<sight::ChatLine>& lines = {}, Duration elapsed = 16ms) {
        match.sight = fight.sight(ShipId{});
        controller.observe(lines, {elapsed, elapsed}, {});
    }
    void send(std::initializer_list<input::InputEvent> events) {
        for (const input::InputEvent& event : events) controller.handle(event);
    }

    WatchedMatch fight{{}, 4};
    CurrentMatch match;
    Settings settings;
    input::Devices devices;
    audio::Mixer mixer;
    PlayerController controller{match, settings, devices, render::Font(), mixer};
};

TEST_F(PlayerControllerTest, ANewShipIsMovingAndHasATarget) {
    const sim::Input input = controller.take_input();
    EXPECT_GT(input.throttle, 0);
    EXPECT_NE(sight::find_contact(match.sight, input.target), nullptr);
    send({input::KeyEvent{input::Key::g}});
    EXPECT_NE(controller.take_input().target, input.target);
}

TEST_F(PlayerControllerTest, ATargetThatChangesSidesIsLetGoButAChosenAllyIsKept) {
    const EntityId turncoat = controller.take_input().target;
    match.sight.own->status.team = Team::red;
    for (sight::Contact& contact : match.sight.contacts) contact.team = contact.id == turncoat ? Team::red : Team::blue;
    controller.observe({}, {16ms, 16ms}, {});
    EXPECT_NE(controller.take_input().target, turncoat);

    send({input::KeyEvent{input::Key::i}});
    for (int frame = 0; frame < 2; ++frame) controller.observe({}, {16ms, 16ms}, {});
    EXPECT_EQ(controller.take_input().target, turncoat);
}

TEST_F(PlayerControllerTest, ChatTakesTheKeysButNotTheOneThatOpenedIt) {
    send({input::KeyEvent{input::Key::d}, input::KeyEvent{input::Key::y}, input::TextEvent{U'y'},
          input::KeyEvent{input::Key::f}, input::TextEvent{U'f'}, input::PasteEvent{"ox\n2"}});
    const sim::Input input = controller.take_input();
    EXPECT_EQ(input.strafe, 0);
    EXPECT_FALSE(input.flare);
    send({input::KeyEvent{input::Key::left}, input::TextEvent{U'#'}, input::KeyEvent{input::Key::enter}});
    const std::vector<view::ChatDraft> sent = controller.take_sent_chat();
    ASSERT_EQ(sent.size(), 1);
    EXPECT_EQ(sent[0].channel, sight::ChatChannel::team);
    EXPECT_EQ(sent[0].text, "fox #2");
}

TEST_F(PlayerControllerTest, AJoystickButtonClosesTheChatButKeepsTheLine) {
    send({input::KeyEvent{input::Key::enter}, input::PasteEvent{"half"}, input::JoystickButtonEvent{0, 0}});
    send({input::KeyEvent{input::Key::enter}, input::PasteEvent{"way"}, input::KeyEvent{input::Key::enter}});
    EXPECT_EQ(controller.take_sent_chat().at(0).text, "halfway");
}

TEST_F(PlayerControllerTest, MutingHidesWhatWasSaidAndWhatFollows) {
    observe({{.speaker = "Bore", .text = "one"}, {.speaker = "Pal", .text = "two"}});
    match.muted.insert("Bore");
    observe({{.speaker = "Bore", .text = "three"}});
    ASSERT_EQ(match.chat.size(), 1);
    EXPECT_EQ(match.chat[0].line.text, "two");
}

}  // namespace
}  // namespace farplane::ui
