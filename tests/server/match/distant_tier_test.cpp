#include "server/match/snapshots/distant_tier.hpp"

#include <gtest/gtest.h>

#include <set>

#include "shared/system/thread_pool.hpp"

namespace farplane::match {
namespace {

struct Lap {
    std::set<protocol::SliceId> slices;
    std::set<protocol::Tier> tiers;
};

// What a client that keeps up is sent of so many ships, in the three seconds that a respawn takes.
Lap sent_during_a_respawn(std::size_t ships) {
    std::vector<sight::Contact> contacts;
    contacts.reserve(ships);
    for (std::size_t id = 0; id < ships; ++id) contacts.push_back({.id = static_cast<EntityId>(id)});
    ThreadPool pool(1);
    ContactHistory history;
    history.record(Tick{}, contacts, pool);

    DistantTier tier;
    const SliceCarousel& carousel = *tier.carousels().back();
    SliceCarousel::Cursor cursor = carousel.first_cursor();
    Lap lap;
    for (Ticks time{}; time < Ticks(3 * sim::ticks_per_second); time += protocol::snapshot_interval) {
        tier.advance(history, 1);
        for (; const SliceCarousel::Slice* slice = carousel.due_at(cursor); ++cursor) {
            lap.slices.insert(slice->id);
            lap.tiers.insert(slice->at(slice->edition).tier);
        }
    }
    return lap;
}

TEST(DistantTier, ComesRoundBeforeADeadShipCanRespawnAndIsCoarserOnlyAmongThousands) {
    const Lap large = sent_during_a_respawn(10'000);
    EXPECT_EQ(large.slices.size(), 313U);
    EXPECT_EQ(large.tiers, std::set{protocol::Tier::remote});

    const Lap usual = sent_during_a_respawn(1024);
    EXPECT_EQ(usual.slices.size(), 32U);
    EXPECT_EQ(usual.tiers, std::set{protocol::Tier::distant});
}

}  // namespace
}  // namespace farplane::match
