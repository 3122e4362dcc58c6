#include "client/session/track.hpp"

#include <gtest/gtest.h>

namespace farplane::session {
namespace {

using protocol::Tier;

// At 300 units a second along z, which is 5 a tick.
protocol::WireContact ship_at(Vec3 position, std::uint8_t life = 0) {
    return protocol::quantise({.id = EntityId{1}, .life = life, .pose = {position, {}}, .velocity = z_axis * 300});
}

TickMoment at(std::uint32_t tick) { return {Tick{tick}, {}}; }

Vec3 drawn_at(Track& track, std::uint32_t tick) { return track.contact_at(at(tick)).value().pose.position; }

TEST(Track, FliesOnFromItsLastUpdateAndTakesInTheNextWithoutAJump) {
    Track track;
    track.add(ship_at({}), Tick{0}, Tier::distant, {});
    EXPECT_EQ(drawn_at(track, 30), z_axis * 150);

    track.add(ship_at({96_fx, 0_fx, 160_fx}), Tick{32}, Tier::distant, {at(30)});
    Vec3 last = z_axis * 150;
    for (std::uint32_t tick = 30; tick <= 60; ++tick) {
        const Vec3 now = drawn_at(track, tick);
        EXPECT_LT(abs(now.x - last.x), 10_fx) << tick;
        last = now;
    }
    EXPECT_LT(distance(last, {96_fx, 0_fx, 300_fx}), 0.01_fx);
}

TEST(Track, IgnoresACoarseUpdateUnlessTheFineOnesHaveStopped) {
    Track track;
    track.add(ship_at({}), Tick{0}, Tier::reduced, {});
    track.add(ship_at({16_fx, 0_fx, 30_fx}), Tick{6}, Tier::distant, {});
    EXPECT_EQ(drawn_at(track, 6).x, 0_fx);
    track.add(ship_at({16_fx, 0_fx, 100_fx}), Tick{20}, Tier::distant, {});
    EXPECT_EQ(drawn_at(track, 20).x, 16_fx);
}

TEST(Track, EndsAtADeathAndBeginsAfreshWithTheNextLife) {
    Track track;
    track.add(ship_at({}), Tick{0}, Tier::full, {});
    track.end_life(Tick{10});
    track.add(ship_at({}), Tick{8}, Tier::distant, {});
    EXPECT_TRUE(track.contact_at(at(9)));
    EXPECT_FALSE(track.contact_at(at(10)));

    track.add(ship_at(x_axis * 5000, 1), Tick{200}, Tier::full, {at(197)});
    EXPECT_FALSE(track.contact_at(at(199)));
    EXPECT_EQ(drawn_at(track, 200), x_axis * 5000);
}

TEST(Track, OfAShipFadesInAndOutOfTheDistantTierAndOtherwiseLastsForEver) {
    Track track;
    track.add(ship_at({}), Tick{0}, Tier::distant, {});
    EXPECT_EQ(track.contact_at(at(7)).value().presence, 0.5_fx);
    EXPECT_EQ(track.contact_at(at(1000)).value().presence, 1_fx);
    track.note_absent(Tick{1000}, {});
    EXPECT_EQ(track.contact_at(at(1007)).value().presence, 0.5_fx);
    EXPECT_FALSE(track.contact_at(at(1014)));
}

TEST(Track, OfAMissileFadesOutOnceItIsNoLongerSent) {
    Track track;
    track.add(protocol::quantise({.id = EntityId{sim::max_ships}, .kind = sim::ContactKind::missile}), Tick{0},
              Tier::full, {});
    EXPECT_EQ(track.contact_at(at(64)).value().presence, 1_fx);
    EXPECT_FALSE(track.contact_at(at(78)));
}

}  // namespace
}  // namespace farplane::session
