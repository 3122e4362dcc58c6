#include "shared/sim/combat/awards.hpp"

#include <gtest/gtest.h>

#include "shared/sim/combat/damage.hpp"
#include "shared/sim/combat/repair.hpp"
#include "shared/sim/round/pause.hpp"
#include "tests/shared/sim/proving_ground.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::sim {
namespace {

constexpr ClassId support{2};

// An assist pays 2 for a whole ship, and a strike or a repair 1 for each 100. The gun also repairs 40.
Content paying_content() {
    Content content = proving_content();
    PointsTuning& points = content.tuning.points;
    points.assist = 2_fx;
    points.strike = points.repair = 1_fx;
    points.rearm = 0.5_fx;
    content.tuning.salvage.chance = 0_fx;
    content.weapons[index_of(proving_gun)].repair = 40_fx;
    content.classes.push_back(content.classes[0]);
    content.classes.back().supply_range = 500_fx;
    content.classes.back().supply_repair = 10_fx;
    return content;
}

struct Payday : ProvingGround {
    explicit Payday(ModeId mode = built_in_mode::teams)
        : ProvingGround({.mode = mode, .friendly_fire = true}, paying_content()) {}

    void hit(ShipId attacker, EntityId victim, Fixed damage) {
        apply_damage(world, rules, victim,
                     {EventKind::gun_hit, entity_of(attacker), status(attacker).team, proving_gun, damage, {}});
    }
    void hit(ShipId attacker, ShipId victim, Fixed damage) { hit(attacker, entity_of(victim), damage); }

    void destroy(ShipId killer, ShipId victim) {
        while (!status(victim).alive) tick();
        move(victim, at(0, 9000, 6000));
        hit(killer, victim, 999_fx);
    }

    [[nodiscard]] Earned earned(ShipId id, Job job) const {
        return world.ledgers[index_of(id)].earnings[index_of(job)];
    }
    [[nodiscard]] double paid(ShipId id, Job job) const {
        return Fixed::from_raw(earned(id, job).raw_points).to_double();
    }

    const ShipId ann = place(at(0, 9000, 0), z_axis, {.team = Team::red, .person = true});
    const ShipId amy = place(at(1000, 9000, 0), z_axis, {.team = Team::red});
    const ShipId bob = place(at(2000, 9000, 0), z_axis, {.team = Team::blue});
};

struct Awards : testing::Test, Payday {};

TEST_F(Awards, FractionsCarryOverIntoWholePointsUntilTheRoundIsDecided) {
    award_points(world, ann, Job::order, 0.75_fx);
    EXPECT_EQ(world[ann].score.points, 0);
    award_points(world, ann, Job::defence, 1.5_fx);
    EXPECT_EQ(world[ann].score.points, 2);
    award_points(world, ann, Job::order, -0.5_fx);
    EXPECT_EQ(world[ann].score.points, 1);
    EXPECT_EQ(paid(ann, Job::order), 0.25);

    end_round(world, rules);
    award_points(world, ann, Job::order, 5_fx);
    EXPECT_EQ(world[ann].score.points, 1);
}

TEST_F(Awards, AnAssistIsARecentHitOnAnEnemyWhomAnotherDestroysAndPaysByItsDamage) {
    hit(amy, bob, 20_fx);
    hit(amy, bob, 30_fx);
    destroy(ann, bob);
    EXPECT_EQ(earned(amy, Job::assist).times, 1);
    EXPECT_NEAR(paid(amy, Job::assist), 2.0 * 50 / 200, 0.01);
    EXPECT_EQ(earned(ann, Job::assist).times, 0);

    destroy(ann, bob);
    EXPECT_EQ(earned(amy, Job::assist).times, 1) << "the hit was in his last life";

    run(7);
    hit(amy, bob, 10_fx);
    run(11);
    destroy(ann, bob);
    EXPECT_EQ(earned(amy, Job::assist).times, 1) << "it was too long ago";

    hit(amy, ann, 10_fx);
    destroy(bob, ann);
    EXPECT_EQ(earned(amy, Job::assist).times, 1) << "Ann is her team mate";
}

TEST_F(Awards, AnAssistOutlastsAPause) {
    hit(amy, bob, 10_fx);
    pause_round(world);
    run(20);
    resume_round(world);
    run(5);
    destroy(ann, bob);
    EXPECT_EQ(earned(amy, Job::assist).times, 1);
}

TEST_F(Awards, TheNextHolderOfASeatInheritsNoAssist) {
    hit(amy, bob, 10_fx);
    remove_ship(world, amy);
    add_ship(world, rules, amy, {.team = Team::red});
    tick();
    destroy(ann, bob);
    EXPECT_EQ(earned(amy, Job::assist).times, 0);
}

TEST_F(Awards, AiPaysLessOnlyWhilePeopleFightEachOther) {
    destroy(ann, bob);
    EXPECT_EQ(paid(ann, Job::kill), 1);

    const ShipId ben = place(at(3000, 9000, 0), z_axis, {.team = Team::blue, .person = true});
    destroy(ann, bob);
    EXPECT_EQ(paid(ann, Job::kill), 1.5);
    destroy(ann, ben);
    EXPECT_EQ(paid(ann, Job::kill), 2.5);
    destroy(amy, bob);
    EXPECT_EQ(paid(amy, Job::kill), 0.5);
    EXPECT_EQ(world[ann].score, (Score{.points = 2, .kills = 3}));
}

TEST_F(Awards, ARepairPaysOnlyForWhatAnEnemyDid) {
    hit(bob, amy, 50_fx);
    hit(ann, amy, 100_fx);
    for (int i = 0; i < 5; ++i) apply_repair(world, rules, entity_of(amy), {entity_of(ann), proving_gun, {}});
    EXPECT_EQ(health(amy), 200);
    EXPECT_NEAR(paid(ann, Job::repair), 0.5, 0.01);
}

TEST_F(Awards, ASupportShipSuppliesNearbyTeamMatesOnceInEachPeriod) {
    const ShipId first = place(at(1000, 9300, 0), z_axis, {.team = Team::red, .ship_class = support});
    const ShipId second = place(at(1000, 8700, 0), z_axis, {.team = Team::red, .ship_class = support});
    move(bob, at(1300, 9000, 0));
    run(2);
    hit(bob, amy, 150_fx);
    for (const ShipId id : {ann, amy, bob}) {
        status(id).hull = 0.5_fx;
        status(id).missiles = status(id).flares = 0;
    }
    run(6);
    EXPECT_NEAR(status(amy).hull.to_double(), 0.8, 0.001);
    EXPECT_EQ(status(amy).missiles, 3);
    EXPECT_EQ(status(amy).flares, 3);
    EXPECT_NEAR(paid(first, Job::repair) + paid(second, Job::repair), 3 * (0.1 + 0.5), 0.01);
    for (const ShipId left_out : {ann, bob}) {
        EXPECT_EQ(status(left_out).hull, 0.5_fx);
        EXPECT_EQ(status(left_out).missiles, 0);
    }
    run(20);
    EXPECT_EQ(status(amy).missiles, 4);
    EXPECT_EQ(status(amy).flares, 6);
}

TEST(AwardsByMode, WithoutTeamsAnAssistIsCountedButPaysNothing) {
    Payday free_for_all(built_in_mode::deathmatch);
    free_for_all.hit(free_for_all.amy, free_for_all.bob, 150_fx);
    free_for_all.destroy(free_for_all.ann, free_for_all.bob);
    EXPECT_EQ(free_for_all.earned(free_for_all.amy, Job::assist).times, 1);
    EXPECT_EQ(free_for_all.world[free_for_all.amy].score, Score{});
}

TEST(AwardsByMode, DamageToAHardPointPaysWhoeverFinishesIt) {
    Payday assault(built_in_mode::assault);
    const EntityId generator = assault.find(ContactKind::generator, Team::blue);
    assault.hit(assault.ann, assault.find(ContactKind::core, Team::blue), 500_fx);
    assault.hit(assault.ann, generator, 200_fx);
    assault.hit(assault.amy, generator, 100_fx);
    EXPECT_EQ(assault.world[assault.ann].score.points, 2) << "the shielded core pays nothing";
    EXPECT_EQ(assault.world[assault.amy].score.points, 5);
    EXPECT_NEAR(assault.paid(assault.amy, Job::strike), 0.4 + 5, 0.01) << "only 40 of it was left";
}

}  // namespace
}  // namespace farplane::sim
