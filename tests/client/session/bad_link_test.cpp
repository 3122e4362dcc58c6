#include <gtest/gtest.h>

#include "shared/sim/combat/gunnery.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::session {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

constexpr net::LinkConditions poor_link{.latency = 200ms, .jitter = 20ms, .loss = 0.05};
constexpr net::LinkConditions awful_link{
    .latency = 500ms, .jitter = 40ms, .loss = 0.25, .duplicate = 0.05, .reorder = 0.05};

// Its first arena has nothing to hide behind or run into, and its fighter never dies.
std::shared_ptr<const content::Library> library_with_empty_space() {
    const ScratchFolder mod;
    const std::string belt = read_file(assets_folder() / "arenas/belt.toml", 1 << 16);
    mod.write("arenas/belt.toml", belt.substr(0, belt.find("[[")) + belt.substr(belt.find("[sky]")));
    std::string fighter = read_file(assets_folder() / "ships/fighter.toml", 1 << 16);
    for (const std::string key : {"\nshield =", "\nshield_regain =", "\nshield_delay ="}) {
        fighter.insert(fighter.find(key) + key.size(), key.ends_with("delay =") ? " 0 #" : " 1000 #");
    }
    mod.write("ships/fighter.toml", fighter);
    fs::copy(assets_folder() / "meshes", mod.path() / "meshes");
    return library_with({&mod.path(), 1});
}

SessionTotals fight(MatchRig& rig, int players, const net::LinkConditions& link, Duration length) {
    for (int i = 0; i < players; ++i)
        rig.join("Pilot", link).fly_with_ai(pilot::Skill::ace, static_cast<std::uint64_t>(i));
    rig.run(length);
    SessionTotals sum;
    for (const RigPlayer& player : rig.players) {
        const SessionTotals& totals = player.session->totals();
        EXPECT_TRUE(player.playing());
        sum.predictions += totals.predictions;
        sum.prediction_misses += totals.prediction_misses;
        sum.kills += totals.kills;
        sum.deaths += totals.deaths;
        sum.reconnects += totals.reconnects;
        sum.malformed += totals.malformed;
    }
    return sum;
}

TEST(Prediction, MatchesServerExactlyOnCleanLinkAcrossTheWrapOfTicks) {
    MatchRig rig(MatchRig::endless(), nullptr, Tick{} - Ticks(1800));
    const SessionTotals totals = fight(rig, 6, {.latency = 30ms}, 2min);
    EXPECT_GT(totals.predictions, 6U * 2500);
    EXPECT_EQ(totals.prediction_misses, 0U);
    EXPECT_GT(totals.kills, 5U);
    EXPECT_EQ(totals.malformed, 0U);
    EXPECT_LT(rig.match.tick().raw, 10'000U);
}

TEST(Prediction, MatchesAtAnyFrameRate) {
    for (const Duration frame : {33'333us, 22'000us, 4'167us}) {
        MatchRig rig;
        RigPlayer& player = rig.connect({});
        player.frame = frame;
        player.fly_with_ai(pilot::Skill::ace, 1, pilot::Orders::roam);
        rig.run(30s);
        EXPECT_GT(player.session->totals().predictions, 800U);
        EXPECT_EQ(player.session->totals().prediction_misses, 0U) << frame.count();
    }
}

TEST(PoorLink, NobodyDropsAndPredictionHoldsForTenMinutes) {
    MatchRig rig;
    const SessionTotals totals = fight(rig, 6, poor_link, 10min);
    const double miss_rate = static_cast<double>(totals.prediction_misses) / static_cast<double>(totals.predictions);
    RecordProperty("miss_rate", std::to_string(miss_rate));
    EXPECT_LT(miss_rate, 0.01);
    EXPECT_EQ(totals.reconnects + totals.malformed + rig.match.counters().lost_links, 0U);
    EXPECT_GT(totals.kills, 30U);
    EXPECT_NEAR(static_cast<double>(totals.deaths), static_cast<double>(rig.match.counters().kills), 1);
    EXPECT_EQ(rig.match.counters().count(match::Offence::view_lag), 0U);
}

TEST(AwfulLink, TheMatchGoesOnAndBothEndsAgreeOnceItClears) {
    MatchRig rig;
    const SessionTotals totals = fight(rig, 4, awful_link, 4min);
    EXPECT_GT(totals.kills, 2U);
    EXPECT_EQ(totals.malformed + rig.match.counters().lost_links, 0U);

    for (RigPlayer& player : rig.players) {
        player.link->set_link({});
        player.steer = nullptr;
    }
    rig.run(20s);
    for (const RigPlayer& player : rig.players) {
        const sim::Ship& truth = rig.match.world()[player.ship()];
        const sight::Sight& sight = player.session->sight();
        EXPECT_EQ(sight.own->flight.pose, truth.flight.pose);
        EXPECT_EQ(sight.own->pose.position, truth.flight.pose.position);
        EXPECT_LT(player.session->link().view_lag, 250ms);
        for (const match::ClientInfo* other : rig.match.people()) {
            const ShipId id = *other->ship;
            EXPECT_EQ((*sight.roster)[index_of(id)].score, rig.match.world()[id].score);
            if (id == sight.own->id) continue;
            const sight::Contact* seen = sight::find_contact(sight, entity_of(id));
            ASSERT_NE(seen, nullptr);
            EXPECT_LT(distance(seen->pose.position, rig.match.world()[id].flight.pose.position), 0.2_fx);
        }
    }
}

TEST(NarrowLink, LosesNothingWhereDatagramsOver1280BytesVanish) {
    match::MatchSettings settings = MatchRig::endless();
    settings.fill = 300;
    MatchRig rig(settings);
    const RigPlayer& player = rig.join("Tunnelled", {.latency = 300ms, .max_datagram = 1280});
    rig.run(5s);
    EXPECT_EQ(player.session->totals().snapshots_missing, 0U);
}

// Turns the nose toward a direction, and says how many degrees off it is.
double steer_toward(sim::Input& input, const sim::Flight& flight, Vec3 direction) {
    const Vec3 local = unrotate(direction, flight.pose.orientation);
    const auto stick = [](Angle error, Angle spin) {
        return static_cast<sim::Axis>(std::clamp((error - spin * 3).degrees().to_double() * 90, -127.0, 127.0));
    };
    input.yaw = stick(atan2(local.x, local.z), flight.spin.yaw);
    input.pitch = stick(atan2(-local.y, length({local.x, {}, local.z})), flight.spin.pitch);
    return acos(unit(local).z).degrees().to_double();
}

// A target circles a shooter who stands still and fires whenever the nose is on the lead marker.
double hit_rate(const net::LinkConditions& link, Ticks rewind, std::size_t ships = 2) {
    match::MatchSettings settings = MatchRig::endless();
    settings.rewind = rewind;
    settings.fill = ships;
    MatchRig rig(settings, library_with_empty_space());
    static constexpr Fixed range = 1000_fx;
    RigPlayer& shooter = rig.join("Shooter", link);
    const EntityId hunter = entity_of(shooter.ship());
    RigPlayer& target = rig.join("Target");
    const EntityId prey = entity_of(target.ship());

    target.steer = [&](Session& session) {
        const sight::Sight& sight = session.sight();
        sim::Input input{.throttle = sim::axis_limit};
        if (const sight::Contact* centre = sight::find_contact(sight, hunter)) {
            const Vec3 inward = centre->pose.position - sight.own->flight.pose.position;
            const Fixed too_far = std::clamp((length(inward) - range) / 200, -3_fx, 3_fx);
            steer_toward(input, sight.own->flight, unit(cross(y_axis, unit(inward))) + unit(inward) * too_far);
        }
        return input;
    };
    shooter.steer = [&](Session& session) {
        const sight::Sight& sight = session.sight();
        sim::Input input;
        if (const sight::Contact* seen = sight::find_contact(sight, prey)) {
            const sim::Content& content = *sight.rules->content;
            const Vec3 here = sight.own->flight.pose.position;
            const Vec3 marker =
                sim::lead_point(here, content[content[ClassId{}].guns[0]].speed, seen->pose.position, seen->velocity);
            const bool crossing =
                abs(distance(here, seen->pose.position) - range) < 200_fx && length(seen->velocity) > 250_fx;
            input.fire = steer_toward(input, sight.own->flight, marker - here) < 1.5 && crossing;
        }
        return input;
    };
    rig.run(5min);
    const SessionTotals& totals = shooter.session->totals();
    EXPECT_GT(totals.shots, 200U);
    return static_cast<double>(totals.hits) / static_cast<double>(totals.shots);
}

TEST(Rewind, TheLeadMarkerTellsTheTruthOnAPoorLinkAndOnlyWithRewinding) {
    const double clean = hit_rate({}, sim::max_view_lag);
    const double poor = hit_rate(poor_link, sim::max_view_lag);
    const double unrewound = hit_rate(poor_link, Ticks::zero());
    RecordProperty("hit_rates", std::to_string(clean) + " " + std::to_string(poor) + " " + std::to_string(unrewound));
    EXPECT_GT(clean, 0.8);
    EXPECT_GE(poor, 0.95 * clean);
    EXPECT_LT(unrewound, 0.5 * clean);
}

TEST(Rewind, TheShooterKeepsNineTenthsOfItsHitsAmong128ShipsOnA64KbitLink) {
    const double rate = hit_rate({.latency = 40ms, .bandwidth = 64'000, .queue = 2s}, sim::max_view_lag, 128);
    RecordProperty("hit_rate", std::to_string(rate));
    EXPECT_GE(rate, 0.9);
}

// The largest change of drawn velocity from one frame to the next, in units a frame.
template <typename Position>
double largest_jerk(MatchRig& rig, RigPlayer& player, Duration length, const Position& position) {
    player.frame = 4ms;
    rig.run(100ms);
    std::vector<Vec3> path;
    double largest = 0;
    for (const Time end = rig.now + length; rig.now < end;) {
        rig.run(8ms);
        path.push_back(position(player.session->sight()));
        if (path.size() < 3) continue;
        const auto last = path.end();
        largest = std::max(largest, farplane::length((last[-1] - last[-2]) - (last[-2] - last[-3])).to_double());
    }
    return largest;
}

TEST(Smoothness, OthersGlideOnAPoorLink) {
    MatchRig rig(MatchRig::endless(), library_with_empty_space());
    RigPlayer& watcher = rig.join("Watcher", poor_link);
    RigPlayer& flier = rig.join("Flier");
    flier.steer = [](Session&) { return sim::Input{.pitch = 100, .roll = 40, .throttle = sim::axis_limit}; };
    const EntityId id = entity_of(flier.ship());
    rig.run(10s);
    // It covers 2.4 units a frame.
    EXPECT_LT(largest_jerk(rig, watcher, 60s,
                           [&](const sight::Sight& sight) { return sight::find_contact(sight, id)->pose.position; }),
              1.0);
}

TEST(Smoothness, ACorrectionOfTheOwnShipIsSpreadOverFrames) {
    MatchRig rig(MatchRig::endless(), library_with_empty_space());
    constexpr net::LinkConditions slow_link{.latency = 200ms};
    RigPlayer& player = rig.join("Weaver", slow_link);
    player.steer = [&](Session&) {
        // The link is down around every tenth change of direction, so the server misses that change.
        const bool is_down = (rig.now.time_since_epoch() + 100ms) % 7s < 600ms;
        player.link->set_link(is_down ? net::dead_link : slow_link);
        const bool left = rig.now.time_since_epoch() / 700ms % 2 == 0;
        return sim::Input{.pitch = 127,
                          .yaw = left ? sim::Axis{-127} : sim::Axis{127},
                          .strafe = left ? sim::Axis{127} : sim::Axis{-127},
                          .throttle = 100};
    };
    rig.run(10s);
    const double raw =
        largest_jerk(rig, player, 1min, [](const sight::Sight& sight) { return sight.own->flight.pose.position; });
    const double drawn =
        largest_jerk(rig, player, 1min, [](const sight::Sight& sight) { return sight.own->pose.position; });
    EXPECT_GT(raw, 12);  // Whole ticks alone make steps of 5.
    EXPECT_LT(drawn, raw / 5);
}

}  // namespace
}  // namespace farplane::session
