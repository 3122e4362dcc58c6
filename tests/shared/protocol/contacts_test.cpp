// How contacts travel: quantised, as deltas, in lists and in slices.

#include <gtest/gtest.h>

#include "shared/math/random.hpp"
#include "tests/support/sample_snapshots.hpp"

namespace farplane::protocol {
namespace {

constexpr std::array all_tiers{Tier::full, Tier::reduced, Tier::sparse, Tier::distant, Tier::remote};

sight::Contact any_ship(Random& random, std::uint16_t id) {
    const auto flag = [&] { return random.chance(0.5_fx); };
    return {.id = EntityId{id},
            .type = static_cast<std::uint8_t>(random.below(64)),
            .team = static_cast<Team>(random.below(3)),
            .life = static_cast<std::uint8_t>(random.below(sight::contact_lives)),
            .pose = {flag() ? random.in_cube(sim::world_limit)
                            : Vec3{sim::world_limit, -sim::world_limit, sim::world_limit},
                     random.orientation()},
            .velocity =
                flag() ? random.in_cube(sim::speed_limit) : Vec3{-sim::speed_limit, sim::speed_limit, sim::speed_limit},
            .hull = random.between(0_fx, 1_fx),
            .shield = random.between(0_fx, 1_fx),
            .flags = {flag(), flag(), flag(), flag(), flag(), flag(),
                      static_cast<std::uint8_t>(random.below(sim::max_offers))}};
}

WireContact opposite_corner(WireContact contact) {
    for (std::int32_t& c : contact.position) c = -c;
    return contact;
}

TEST(WireContact, KeepsAShipWithinItsQuantisation) {
    Random random(1);
    for (int i = 0; i < 5000; ++i) {
        const sight::Contact sent = any_ship(random, 7);
        const sight::Contact got = expand(quantise(sent));
        ASSERT_TRUE(is_valid(quantise(sent)));
        ASSERT_LE(abs(got.pose.position.x - sent.pose.position.x), 0.0625_fx);
        ASSERT_LE(abs(got.velocity.y - sent.velocity.y), 2_fx);
        ASSERT_LE(angle_between(got.pose.orientation, sent.pose.orientation), 0.28_deg);
        ASSERT_LE(abs(got.hull - sent.hull), 1_fx / 62);
        ASSERT_EQ(std::tie(got.type, got.team, got.life, got.flags),
                  std::tie(sent.type, sent.team, sent.life, sent.flags));
    }
}

TEST(WireContact, ShowsAHullAsEmptyOnlyWhenItIs) {
    EXPECT_GT(expand(quantise({.hull = Fixed{1}})).hull, 0_fx);
    EXPECT_EQ(expand(quantise({.hull = 0_fx})).hull, 0_fx);
    EXPECT_EQ(expand(quantise({.hull = 1_fx})).hull, 1_fx);
}

TEST(WireContact, IsRoundedByEachTierToItsStepAndStaysValid) {
    constexpr std::array largest_errors{0.0625_fx, 0.5625_fx, 4.0625_fx, 16.0625_fx, 64.0625_fx};
    Random random(6);
    for (int i = 0; i < 5000; ++i) {
        const sight::Contact sent = any_ship(random, 7);
        for (const Tier tier : all_tiers) {
            const WireContact coarse = coarsened(quantise(sent), tier);
            ASSERT_TRUE(is_valid(coarse));
            ASSERT_LE(abs(expand(coarse).pose.position.z - sent.pose.position.z), largest_errors[index_of(tier)]);
        }
    }
}

TEST(WireContact, ThatIsRemoteShowsNoDamageButStillFires) {
    const sight::Contact hurt{.hull = 0.25_fx, .shield = 0_fx, .flags = {.firing = true, .boosting = true}};
    const sight::Contact remote = expand(coarsened(quantise(hurt), Tier::remote));
    EXPECT_EQ(remote.hull, 1_fx);
    EXPECT_EQ(remote.shield, 1_fx);
    EXPECT_EQ(remote.flags, sight::ContactFlags{.firing = true});
}

TEST(WireContact, ItsNoseIsWhereTheShipPoints) {
    Random random(9);
    for (int i = 0; i < 1000; ++i) {
        const sight::Contact ship = any_ship(random, 7);
        const auto [x, y, z] = nose_of(quantise(ship).orientation, 1000);
        const Vec3 nose{Fixed::from_int(x), Fixed::from_int(y), Fixed::from_int(z)};
        ASSERT_LT(distance(nose, forward_of(ship.pose.orientation) * 1000), 10_fx);
    }
}

TEST(WireContact, ThatStaysPutIsExactInEveryTier) {
    const WireContact generator = quantise({.kind = sim::ContactKind::generator, .pose = {{1.125_fx, 2_fx, 3_fx}, {}}});
    EXPECT_EQ(coarsened(generator, Tier::distant), generator);
}

std::size_t bits_for(const WireContact& contact, const Baseline& baseline) {
    std::array<std::byte, max_delta_bytes> bytes{};
    BitWriter writer(bytes);
    write_delta(writer, contact, Tier::full, baseline);
    return writer.bits_written();
}

TEST(Delta, ReadsBackInAnyTierAgainstAnyBaselineOfAnyAge) {
    Random random(2);
    const auto any_tier = [&] { return all_tiers[random.below(all_tiers.size())]; };
    for (int i = 0; i < 40'000; ++i) {
        const Tier tier = any_tier();
        WireContact now = coarsened(quantise(any_ship(random, 9)), tier);
        WireContact old = i % 2 == 0 ? coarsened(quantise(any_ship(random, 9)), any_tier()) : opposite_corner(now);
        WireContact earlier = quantise(any_ship(random, 9));
        if (random.chance(0.8_fx)) old.identity = earlier.identity = now.identity;
        for (WireContact* contact : {&now, &old, &earlier}) {
            if (random.chance(0.05_fx)) *contact = {.id = now.id, .gone = true};
        }
        const Ticks age(random.between(0, 1000) >> random.below(8));
        const Baseline baseline{age == Ticks::zero() ? nullptr : &old, age, i % 3 == 0 ? &earlier : nullptr};

        std::array<std::byte, max_delta_bytes> bytes{};
        BitWriter writer(bytes);
        write_delta(writer, now, tier, baseline);
        BitReader bits(writer.written());
        WireContact got;
        read_delta(bits, now.id, tier, baseline, got);
        ASSERT_FALSE(writer.failed() || bits.failed());
        ASSERT_EQ(got, now);
        ASSERT_EQ(bits.bits_read(), writer.bits_written());
    }
}

TEST(Delta, PredictsACoastingShipExactly) {
    // 300 units a second is 30 units in 6 ticks.
    const WireContact old = quantise({.id = EntityId{1}, .velocity = z_axis * 300});
    const WireContact now = quantise({.id = EntityId{1}, .pose = {z_axis * 30, {}}, .velocity = z_axis * 300});
    const WireContact off = quantise({.id = EntityId{1}, .pose = {z_axis * 30.125_fx, {}}, .velocity = z_axis * 300});
    EXPECT_EQ(bits_for(now, {&old, Ticks(6)}) + 2, bits_for(off, {&old, Ticks(6)}));
}

TEST(Delta, OfASteadyTurnIsShorterWithTwoBaselines) {
    const auto turned_by = [](Angle angle) {
        return quantise({.id = EntityId{1}, .pose = {{}, Quat::about(y_axis, angle)}});
    };
    const WireContact earlier = turned_by(0_deg);
    const WireContact old = turned_by(3_deg);
    EXPECT_LT(bits_for(turned_by(9_deg), {&old, Ticks(4), &earlier}) + 6, bits_for(turned_by(9_deg), {&old, Ticks(4)}));
}

TEST(Delta, OfWhatHasNotMovedOrIsStillGoneIsABitOrTwo) {
    const WireContact core = quantise({.id = EntityId{sim::max_ships}, .kind = sim::ContactKind::core, .hull = 1_fx});
    const WireContact gone{.gone = true};
    EXPECT_EQ(bits_for(core, {&core, Ticks(32)}), 2U);
    EXPECT_EQ(bits_for(gone, {&gone, Ticks(2)}), 1U);
}

TEST(Delta, RandomBytesGiveOnlyContactsThatAreInRange) {
    Random random(4);
    int accepted = 0;
    for (int i = 0; i < 50'000; ++i) {
        const WireContact baseline = quantise(any_ship(random, 0));
        std::array<std::byte, max_delta_bytes> bytes{};
        for (std::byte& byte : bytes) byte = static_cast<std::byte>(random.next());
        BitReader reader(bytes);
        WireContact got;
        read_delta(reader, EntityId{0}, all_tiers[random.below(4)], {&baseline, Ticks(random.between(1, 80))}, got);
        if (reader.failed() || got.gone) continue;
        const sight::Contact contact = expand(got);
        ASSERT_LE(abs(contact.pose.position.x), sim::world_limit);
        ASSERT_LE(abs(contact.velocity.z), sim::speed_limit);
        ASSERT_LE(contact.team, Team::last);
        ASSERT_NEAR(length(forward_of(contact.pose.orientation)).to_double(), 1, 0.001);
        ++accepted;
    }
    EXPECT_GT(accepted, 1000);
    EXPECT_LT(accepted, 40'000);
}

// Some of the ids from 64 to 95, which are one slice's.
ContactList any_ships(Random& random, Tier tier) {
    ContactList ships;
    for (std::uint16_t id = 64; id < 96; ++id) {
        if (random.chance(0.3_fx)) continue;
        ships.push_back(coarsened(quantise(any_ship(random, id)), tier));
        ships.back().identity = 0;
    }
    return ships;
}

TEST(UpdateList, ReadsBackWhoeverHasLeftOrJoined) {
    Random random(3);
    for (int i = 0; i < 500; ++i) {
        const Tier tier = listed_tiers[random.below(listed_tiers.size())];
        const ContactList earlier = any_ships(random, tier);
        const ContactList baseline = any_ships(random, tier);
        const ContactList sent = any_ships(random, tier);
        std::array<std::byte, 2000> buffer{};
        BitWriter writer(buffer);
        write_list_of(writer, tier, sent, baseline, Ticks(6), earlier);

        BitReader reader(writer.written());
        ContactList got;
        ShipUpdates ships;
        read_list(reader, tier, [&](Tier, Ticks age) { return age == Ticks(6) ? &baseline : &earlier; }, got, ships);
        ASSERT_TRUE(reader.finished());
        ASSERT_EQ(got, sent);
        ASSERT_EQ(ships.count, sent.size());
        ASSERT_EQ(ships.bits, writer.bits_written());
    }
}

TEST(UpdateList, AgainstOneThatIsNotHeldFails) {
    Random random(7);
    const ContactList ships = any_ships(random, Tier::full);
    std::array<std::byte, 2000> buffer{};
    BitWriter writer(buffer);
    write_list_of(writer, Tier::full, ships, ships, Ticks(2));
    BitReader reader(writer.written());
    ContactList got;
    ShipUpdates updates;
    read_list(reader, Tier::full, [](Tier, Ticks) { return nullptr; }, got, updates);
    EXPECT_TRUE(reader.failed());
}

TEST(Slice, ReadsBackWholeOrAgainstAnEarlierEditionAndOnlyAsItsOwnSlice) {
    Random random(8);
    const Edition old{Tick{} - Ticks(100), any_ships(random, Tier::distant)};
    const Edition* const none = nullptr;
    for (const auto& [tier, baseline] :
         {std::pair{Tier::distant, &old}, {Tier::distant, none}, {Tier::remote, &old}, {Tier::remote, none}}) {
        const ContactList sent = any_ships(random, tier);
        for (const SliceId slice : {SliceId{2}, SliceId{3}}) {
            const SliceHeader header{slice, 5, baseline != nullptr ? 3U : 0U, Tick{} - Ticks(4), tier};
            std::array<std::byte, max_slice_bytes> buffer{};
            BitWriter writer(buffer);
            write_slice(writer, header, sent, baseline);
            ASSERT_EQ(writer.bits_written() % 8, 0U);

            BitReader reader(writer.written());
            EXPECT_EQ(read_slice_header(reader, Tick{900}), header);
            ContactList got;
            ShipUpdates ships;
            read_slice(reader, header, baseline, got, ships);
            EXPECT_EQ(got, sent);
            EXPECT_EQ(reader.finished(), slice == SliceId{2});
        }
    }
}

}  // namespace
}  // namespace farplane::protocol
