#include "shared/sim/round/pause.hpp"

#include <gtest/gtest.h>

#include "tests/shared/sim/proving_ground.hpp"
#include "tests/support/ai_match.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::sim {
namespace {

using namespace std::chrono_literals;

// Turrets and missiles do some of their work on every Nth tick, so this is a multiple of each such N.
constexpr Ticks pause_length{2 * 1680};

void expect_same_but_later(const World& paused, const World& plain, Ticks delay) {
    ASSERT_EQ(paused.tick, plain.tick + delay);
    EXPECT_EQ(paused.round.time_left(paused.tick), plain.round.time_left(plain.tick));
    EXPECT_EQ(paused.round.team_points, plain.round.team_points);
    EXPECT_EQ(paused.shots.size(), plain.shots.size());
    for (std::size_t i = 0; i < plain.ships.size(); ++i) {
        ShipStatus status = paused.ships[i].status;
        status.flight_overrides = plain.ships[i].status.flight_overrides;
        EXPECT_EQ(status, plain.ships[i].status);
        EXPECT_EQ(paused.ships[i].flight, plain.ships[i].flight);
        EXPECT_EQ(paused.ships[i].score, plain.ships[i].score);
    }
    ASSERT_EQ(paused.objects.size(), plain.objects.size());
    for (std::size_t i = 0; i < plain.objects.size(); ++i) {
        EXPECT_EQ(paused.objects[i].alive, plain.objects[i].alive);
        EXPECT_EQ(paused.objects[i].pose, plain.objects[i].pose);
    }
}

TEST(Pause, ABattleGoesOnAfterwardsExactlyAsIfThereHadBeenNone) {
    const Rules rules = built_in_rules({.mode = built_in_mode::assault, .seed = 3, .score_limit = 1000});
    AiMatch match(rules);
    AiMatch twin(rules);
    match.fill(24);
    twin.fill(24);
    const auto step_both = [&] {
        match.fly();
        twin.inputs = match.inputs;
        match.step();
        twin.step();
    };
    for (Ticks played{}; played < 40s || match.world.shots.empty(); ++played) step_both();

    // The pause is taken up again in its first countdown, and the pilots keep pulling at their controls.
    World& paused = twin.world;
    const auto wait = [&](Ticks length) {
        for (Ticks waited{}; waited < length; ++waited) {
            twin.step_world();
            ASSERT_TRUE(paused.events.empty());
            ASSERT_EQ(paused.round.time_left(paused.tick), match.world.round.time_left(match.world.tick));
        }
    };
    pause_round(paused);
    wait(10s);
    resume_round(paused);
    wait(1s);
    pause_round(paused);
    wait(pause_length - 11s - resume_countdown);
    resume_round(paused);
    wait(resume_countdown);
    EXPECT_EQ(paused.round.pause, Pause::none);

    for (Ticks played{}; played < 20s && !HasFailure(); ++played) {
        step_both();
        expect_same_but_later(paused, match.world, pause_length);
    }
}

TEST(Pause, OnlyPlayCanBePaused) {
    ProvingGround ground({.warm_up = 30s});
    pause_round(ground.world);
    EXPECT_EQ(ground.world.round.pause, Pause::none);
}

TEST(Pause, AShipThatIsRestoredInOneWaitsAsItWas) {
    ProvingGround ground;
    const ShipId id = ground.place(at(0, 9000, 0));
    ground.status(id).hull = 0.25_fx;
    ground.status(id).missiles = 1;
    ground.world[id].flight.velocity = at(0, 0, 100);
    const SavedShip saved = save_ship(ground.world, id);
    park_ship(ground.world, id);
    ground.run(1);
    pause_round(ground.world);
    ground.run(5);

    add_ship(ground.world, ground.rules, id, {.returning = true});
    restore_ship(ground.world, id, saved);
    resume_round(ground.world);
    ground.run(3);
    EXPECT_EQ(ground.world[id].flight, saved.ship.flight);
    EXPECT_EQ(ground.status(id).hull, 0.25_fx);
    EXPECT_EQ(ground.status(id).missiles, 1);
    ground.tick();
    EXPECT_NE(ground.world[id].flight.pose, saved.ship.flight.pose);
}

}  // namespace
}  // namespace farplane::sim
