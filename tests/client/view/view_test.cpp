#include "client/view/view.hpp"

#include <gmock/gmock.h>

#include <set>

#include "client/view/easing.hpp"
#include "client/view/menu_scene.hpp"
#include "shared/sim/physics/flight.hpp"
#include "tests/client/view/duel.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/watched_match.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

TEST(View, BoltsAndExplosionsAreTheSameAtAnyFrameRate) {
    const auto film = [](int frames_per_second) {
        Duel duel;
        duel.sight.contacts.push_back({.id = static_cast<EntityId>(2),
                                       .team = Team::blue,
                                       .pose = {{-400_fx, 0_fx, 600_fx}, Quat::looking(x_axis)},
                                       .hull = 1_fx,
                                       .flags = {.firing = true}});
        duel.step();
        duel.kill(EntityId{}, enemy);
        duel.run(600ms, frames_per_second);
        EXPECT_EQ(duel.heard.count(audio::Sound::light_shot), 4);  // six a second, from the first moment
        return duel.picture();
    };
    const render::Framebuffer at_60 = film(60);
    EXPECT_EQ(pixels_apart(film(30), at_60), 0);
    EXPECT_EQ(pixels_apart(film(240), at_60), 0);
}

TEST(Objectives, ShowOnlyToThoseTheyAreMeantFor) {
    Duel duel;
    const render::Framebuffer plain = duel.picture();
    const auto shows = [&](const sim::Objective& objective) {
        duel.sight.objectives = {&objective, 1};
        const bool differs = pixels_apart(duel.picture(), plain) > 0;
        duel.sight.objectives = {};
        return differs;
    };
    const Vec3 ahead{-900_fx, 0_fx, 3000_fx};
    EXPECT_TRUE(shows({.position = ahead, .label = "GO"}));
    EXPECT_TRUE(shows({.position = -ahead, .label = "GO"}));
    EXPECT_TRUE(shows({.team = Team::red, .entity = enemy, .label = "GO"}));
    EXPECT_TRUE(shows({.state = sim::ObjectiveState::done, .text = "Go"}));
    EXPECT_FALSE(shows({.position = ahead}));
    EXPECT_FALSE(shows({.team = Team::blue, .position = ahead, .label = "GO", .text = "Go"}));
    EXPECT_FALSE(shows({.by_order = true, .position = ahead, .label = "GO", .text = "Go"}));
    EXPECT_FALSE(shows({.state = sim::ObjectiveState::failed, .position = ahead, .label = "GO"}));
    EXPECT_FALSE(shows({.entity = static_cast<EntityId>(9), .label = "GO"}));
}

TEST(Objectives, ARadioLineSoundsOnceAndThenFades) {
    Duel duel;
    const std::array<sim::RadioLine, 1> theirs{{{.team = Team::blue, .text = "Attack"}}};
    const std::array<sim::RadioLine, 1> ours{{{.team = Team::red, .text = "Defend"}}};
    const auto shows = [&](std::span<const sim::RadioLine> radio) {
        duel.sight.radio = radio;
        duel.step();
        const render::Framebuffer with = duel.picture();
        duel.sight.radio = {};
        return pixels_apart(duel.picture(), with) > 0;
    };
    EXPECT_FALSE(shows(theirs));
    EXPECT_TRUE(shows(ours));
    duel.sight.tick = Tick{} + 10s;
    EXPECT_FALSE(shows(ours));
    EXPECT_EQ(duel.heard.count(audio::Sound::chat), 1);
}

TEST(View, OwnShotsComeFromTheCountEvenAcrossItsWrapButNotFromACorrection) {
    Duel duel;
    for (const int count : {254, 255, 1, 0}) {
        duel.sight.own->flight.shots_fired = static_cast<std::uint8_t>(count);
        duel.step();
    }
    EXPECT_EQ(duel.heard.count(audio::Sound::light_shot), 3);
}

TEST(View, ABoltLightsTheRockThatItPasses) {
    Duel duel;
    duel.settings.hud = false;
    duel.rules.terrain = sim::Terrain({{.sphere = {{-260_fx, 0_fx, 500_fx}, 150_fx}}}, {});
    ++duel.rules.setup.seed;
    duel.run(1s);
    const render::Framebuffer before = duel.picture();
    ++duel.sight.own->flight.shots_fired;
    duel.run(330ms);
    const render::Framebuffer after = duel.picture();
    int brighter = 0;
    for (std::size_t i = 0; i < before.pixels().size(); ++i) {
        const bool stays_rock = render::ramp_of(before.pixels()[i]) == mesh::Ramp::rock &&
                                render::ramp_of(after.pixels()[i]) == mesh::Ramp::rock;
        brighter += stays_rock && after.pixels()[i] > before.pixels()[i];
    }
    EXPECT_GT(brighter, 2000);
}

TEST(View, TheMiddleOfTheFrameIsWhereTheGunsMeetInBothCamerasAndAtOnce) {
    Duel duel;
    Random random(1);
    for (int trial = 0; trial < 20; ++trial) {
        duel.settings.camera = trial % 2 == 0 ? PilotCamera::chase : PilotCamera::cockpit;
        duel.sight.own->pose = {random.in_cube(15000_fx), random.orientation()};
        duel.sight.own->flight.spin.yaw = 1_deg;
        duel.step();
        const Vec3 meeting = to_local(to_world(z_axis * 1200_fx, duel.sight.own->pose), duel.view.viewpoint());
        EXPECT_LT(length({meeting.x, meeting.y, {}}), 0.5_fx);
    }
}

TEST(View, FlashesAndShakeCanBeTurnedOff) {
    Duel duel;
    const render::Palette calm = duel.view.palette();
    const Pose steady = duel.view.viewpoint();
    duel.sight.events = {{.kind = sim::EventKind::gun_hit, .actor = enemy, .subject = EntityId{}}};
    duel.step();
    EXPECT_EQ(duel.heard.count(audio::Sound::hull_hit), 1);
    EXPECT_NE(duel.view.palette(), calm);
    EXPECT_NE(duel.view.viewpoint(), steady);

    duel.settings.flashes = duel.settings.shake = false;
    duel.step();
    EXPECT_EQ(duel.view.palette(), calm);
    EXPECT_EQ(duel.view.viewpoint(), steady);
}

TEST(View, AHitFromFarAwayIsHeardCloseByOnTheAttackersSide) {
    Duel duel;
    duel.sight.contacts[0].pose.position = x_axis * 2000_fx;
    duel.sight.events = {{.kind = sim::EventKind::gun_hit, .actor = enemy, .subject = EntityId{}}};
    duel.step();
    ASSERT_EQ(duel.view.sound_events().size(), 1);
    EXPECT_GT(duel.view.sound_events()[0].position->x, 30_fx);
    EXPECT_LT(length(*duel.view.sound_events()[0].position), 100_fx);
}

TEST(View, WithTheHudOffChatStillShowsWhileItIsTyped) {
    Duel duel;
    duel.settings.hud = false;
    duel.overlay.draft = ChatDraft{.text = "one"};
    const render::Framebuffer before = duel.picture();
    duel.overlay.draft->after_caret = 2;
    EXPECT_GT(pixels_apart(duel.picture(), before), 0);
}

TEST(View, KillCamShowsTheDeathAgainFromBehindTheKillerUntilTheRespawn) {
    Duel duel;
    duel.run(3s);
    duel.kill(enemy, EntityId{});
    EXPECT_EQ(duel.heard.count(audio::Sound::explosion), 1);

    duel.run(1s);
    EXPECT_EQ(duel.view.subject(), enemy);
    const Vec3 killer = to_local(duel.sight.contacts[0].pose.position, duel.view.viewpoint());
    const Vec3 victim = to_local({}, duel.view.viewpoint());
    EXPECT_GT(killer.z, 50_fx);
    EXPECT_GT(victim.z, killer.z + 400_fx);
    EXPECT_LT(length({victim.x, victim.y, {}}), victim.z / 5);
    EXPECT_EQ(duel.heard.count(audio::Sound::explosion), 1);

    duel.run(1900ms);
    EXPECT_EQ(duel.heard.count(audio::Sound::explosion), 2);
    duel.sight.own->status.alive = true;
    duel.step();
    EXPECT_EQ(duel.view.subject(), EntityId{});
}

TEST(View, KillCamFitsTheRespawnDelayThatTheRulesSet) {
    // The kill comes round again 0.6 s before the respawn, or at the latest after 0.7 s and a lead-up of 4 s.
    for (const auto& [delay, again] : {std::pair(2s, 1400ms), {5s, 4400ms}, {30s, 4700ms}}) {
        Duel duel;
        duel.set_respawn_delay(delay);
        duel.run(6s);
        duel.kill(enemy, EntityId{});
        duel.run(again - 50ms);
        EXPECT_EQ(duel.heard.count(audio::Sound::explosion), 1) << delay.count();
        duel.run(100ms);
        EXPECT_EQ(duel.heard.count(audio::Sound::explosion), 2) << delay.count();
    }
}

TEST(View, KillCamDoesNotPlayWhereTheRespawnIsTooQuickForIt) {
    Duel duel;
    duel.set_respawn_delay(1s);
    duel.run(3s);
    duel.kill(enemy, EntityId{});
    duel.run(900ms);
    EXPECT_EQ(duel.view.subject(), EntityId::none);
}

TEST(View, KillCamHoldsStillWhileTheGameIsPaused) {
    Duel duel;
    duel.run(3s);
    duel.kill(enemy, EntityId{});
    duel.run(1s);
    const render::Framebuffer before = duel.picture();
    for (int frame = 0; frame < 100; ++frame) duel.step({});
    EXPECT_EQ(pixels_apart(before, duel.picture()), 0);
}

TEST(View, ForgettingDropsExplosionsAndTheKillFeed) {
    Duel duel;
    duel.kill(EntityId{}, enemy);
    duel.run(10s);
    const render::Framebuffer quiet = duel.picture();
    duel.kill(EntityId{}, enemy);
    EXPECT_GT(pixels_apart(quiet, duel.picture()), 500);
    duel.view.forget();
    duel.step();
    EXPECT_EQ(pixels_apart(quiet, duel.picture()), 0);
}

TEST(View, FreeCameraFliesWhileTheGameIsPaused) {
    Duel duel;
    duel.sight.own.reset();
    duel.controls = {.camera = SpectatorCamera::free};
    duel.step();
    const Pose start = duel.view.viewpoint();
    duel.controls.move = z_axis;
    for (int frame = 0; frame < 60; ++frame) duel.view.update(duel.sight, {.wall = tick}, duel.settings, duel.controls);

    // 700 a second, less the 120 ms / ln 2 that it takes to get going.
    EXPECT_NEAR(to_local(duel.view.viewpoint().position, start).z.to_double(), 579, 3);
}

TEST(View, DirectorNeverCutsAndFindsTheKills) {
    WatchedMatch match({.mode = built_in_mode::teams, .seed = 5}, 8);
    View view{render::Font()};
    match.advance(10s);
    view.update(match.sight({}), {}, {});
    int kills = 0;
    int kills_in_shot = 0;
    for (Ticks time{}; time < 90s; ++time) {
        const Pose before = view.viewpoint();
        match.advance();
        view.update(match.sight({}), {tick, tick}, {});
        ASSERT_LT(distance(before.position, view.viewpoint().position), 160_fx) << time.count();
        ASSERT_LT(angle_between(before.orientation, view.viewpoint().orientation), 6_deg) << time.count();
        for (const sim::Event& event : match.world.events) {
            if (event.kind != sim::EventKind::kill) continue;
            const Vec3 seen = to_local(event.position, view.viewpoint());
            ++kills;
            kills_in_shot += seen.z < 3000_fx && abs(seen.x) < seen.z && abs(seen.y) < seen.z * 0.58_fx;
        }
    }
    EXPECT_GT(kills, 10);
    EXPECT_GT(kills_in_shot * 3, kills);
}

// 1,024 pilots, all with the longest names, in three scripts.
sight::Roster crowd(bool has_teams) {
    const std::array<std::string, 3> names{std::string(sight::max_name_bytes, 'W'), "Щщщщщщщщщщщщщщщщщщщщщщщщ",
                                           "宇宙戦艦のパイロット山田太郎さん"};
    sight::Roster roster;
    for (std::size_t i = 0; i < 1024; ++i) {
        const Team team = !has_teams ? Team::none : i % 2 == 0 ? Team::red : Team::blue;
        roster.push_back({names.at(i % 3),
                          sight::SeatState::human,
                          team,
                          {},
                          true,
                          999,
                          {static_cast<int>(i * 7 % 1000), 999, 999}});
    }
    return roster;
}

// The HUD's area has a margin, so whatever reached the frame's edge would have been cut there.
void expect_unclipped(Duel& duel, std::string_view screen) {
    for (const render::Size size :
         {render::Size{320, 200}, default_size, render::Size{1260, 540}, render::Size{3840, 2160}}) {
        duel.settings.hud = false;
        const Overlay overlay = std::exchange(duel.overlay, {});
        const render::Framebuffer bare = duel.picture(size);
        duel.overlay = overlay;
        duel.settings.hud = true;
        const render::Framebuffer full = duel.picture(size);
        const int inside = pixels_apart(bare, full, {1, 1, size.width - 2, size.height - 2});
        EXPECT_GT(inside, 1000) << screen << " at " << size.width;
        EXPECT_EQ(pixels_apart(bare, full), inside) << screen << " at " << size.width;
    }
}

TEST(Hud, NoScreenIsClippedAtAnySizeWithTheLongestNames) {
    for (const sim::ModeId mode : {built_in_mode::deathmatch, built_in_mode::teams}) {
        Duel duel(mode);
        duel.roster = crowd(mode == built_in_mode::teams);
        const std::string speech(sight::max_chat_bytes, 'W');
        const std::vector<RecentChatLine> chat(20,
                                               {{sight::ChatChannel::team, duel.roster[0].name, Team::red, speech}});
        const std::vector<GraphSample> graph(200, {1s, 9s, 1_fx, 99999});
        duel.overlay = {.chat = chat,
                        .draft = ChatDraft{.text = speech},
                        .stick = StickPosition{1_fx, 1_fx},
                        .hint = speech,
                        .status = speech,
                        .graph = graph};
        duel.sight.own->input.target = enemy;
        duel.sight.own->status.incoming_missile = enemy;
        for (int victim = 3; victim < 9; ++victim) duel.kill(EntityId{}, static_cast<EntityId>(victim));
        duel.run(3s);
        expect_unclipped(duel, "flight");

        duel.controls.map = true;
        duel.step();
        expect_unclipped(duel, "map");
        duel.controls.map = false;

        duel.kill(enemy, EntityId{});
        duel.run(1s);
        expect_unclipped(duel, "kill cam");

        duel.sight.round = {.phase = sim::Phase::results, .winner = enemy};
        duel.step();
        expect_unclipped(duel, "results");
    }
}

TEST(Hud, ScoreboardOpensAtTheOwnNameAndItsPagesReachEveryOther) {
    Duel duel(built_in_mode::deathmatch);
    duel.roster = crowd(false);
    duel.overlay.scoreboard = true;
    const auto board = [&duel](int page) {
        duel.overlay.scoreboard_page = page;
        return duel.picture({320, 200});
    };
    const auto pages_that_show = [&](std::size_t pilot) {
        constexpr int page_count = 103;  // 11 rows fit in Classic, and the leader has one
        std::vector<int> pages;
        for (int page = 0; page < page_count; ++page) {
            const render::Framebuffer before = board(page);
            const std::string name = std::exchange(duel.roster[pilot].name, "x");
            if (board(page) != before) pages.push_back(page);
            duel.roster[pilot].name = name;
        }
        EXPECT_EQ(board(-1), board(page_count - 1));
        return pages;
    };
    // The own pilot has no points, which is last but one.
    EXPECT_THAT(pages_that_show(0), testing::ElementsAre(0));
    EXPECT_THAT(pages_that_show(1), testing::SizeIs(1));
    EXPECT_THAT(pages_that_show(857), testing::SizeIs(103));
}

// Under the sanitizers this is the test that nothing overflows.
TEST(View, EveryModeDrawsFromEveryCameraAndFromTheWorldsCorners) {
    for (int mode = 0; mode < static_cast<int>(built_in_mode::count); ++mode) {
        WatchedMatch match({.mode = static_cast<sim::ModeId>(mode), .arena = static_cast<ArenaId>(mode % 4), .seed = 2},
                           16);
        View view{render::Font()};
        render::Framebuffer frame({320, 200});
        Random random(1);
        match.advance(10s);
        for (int turn = 0; turn < 400; ++turn) {
            match.advance();
            sight::Sight sight = match.sight(turn < 200 ? std::optional(ShipId{}) : std::nullopt);
            const auto corner = [&random] { return clamped(random.in_cube(32000_fx), sim::world_box); };
            if (turn / 50 % 2 == 1) {
                for (sight::Contact& contact : sight.contacts) contact.pose.position = corner();
                if (sight.own) sight.own->pose.position = corner();
            }
            const ViewSettings settings{.camera = static_cast<PilotCamera>(turn / 7 % 2),
                                        .field_of_view = 30_deg + 1_deg * (turn % 90)};
            view.update(sight, {tick, tick}, settings,
                        {.camera = static_cast<SpectatorCamera>(turn / 25 % 4), .map = turn % 11 == 0});
            ASSERT_EQ(view.viewpoint().position, clamped(view.viewpoint().position, sim::world_box));
            view.draw(sight, settings, {}, frame);
            ASSERT_GT(std::set(frame.pixels().begin(), frame.pixels().end()).size(), 8) << mode << " " << turn;
        }
    }
}

TEST(MenuScene, EachArenaHasItsOwnSkyAndAPictureDependsOnlyOnItsTime) {
    MenuScene menu_scene(built_in_pack().content);
    const auto picture = [&menu_scene](int arena, ViewTime time) {
        render::Framebuffer frame({320, 200});
        menu_scene.draw({.arena = static_cast<ArenaId>(arena)}, time, {}, frame);
        return std::pair(frame, menu_scene.palette());
    };
    const auto first = picture(0, 5s);
    EXPECT_NE(picture(0, 6s).first, first.first);
    EXPECT_NE(picture(1, 5s).second, first.second);
    EXPECT_EQ(picture(0, 5s), first);
}

TEST(View, APauseIsAnnouncedAndHoldsThePictureStill) {
    Duel duel;
    duel.sight.contacts[0].flags.firing = true;
    duel.run(5s);
    const render::Framebuffer playing = duel.picture();
    duel.sight.round.pause = sim::Pause::waiting;
    duel.sight.own->flight.frozen_for = sim::Flight::frozen_until_told;
    duel.step();
    const render::Framebuffer paused = duel.picture();
    EXPECT_GT(pixels_apart(playing, paused), 100);

    duel.sight.tick = duel.sight.tick + 10s;
    duel.run(10s);
    EXPECT_EQ(pixels_apart(paused, duel.picture()), 0);

    duel.sight.round.pause = sim::Pause::counting_down;
    duel.sight.own->flight.frozen_for = 100;
    duel.step();
    EXPECT_GT(pixels_apart(paused, duel.picture()), 100);
}

}  // namespace
}  // namespace farplane::view
