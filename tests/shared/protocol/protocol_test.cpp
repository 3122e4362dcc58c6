#include <gtest/gtest.h>

#include "shared/math/random.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/protocol/messages.hpp"
#include "shared/protocol/snapshot_head.hpp"
#include "shared/protocol/update_list.hpp"

namespace farplane::protocol {
namespace {

sight::Contact any_ship(Random& random, std::uint16_t id) {
    const auto flag = [&] { return random.chance(0.5_fx); };
    return {.id = EntityId{id},
            .type = static_cast<std::uint8_t>(random.below(64)),
            .team = static_cast<Team>(random.below(3)),
            .life = static_cast<std::uint8_t>(random.below(16)),
            .pose = {flag() ? random.in_cube(sim::world_limit)
                            : Vec3{sim::world_limit, -sim::world_limit, sim::world_limit},
                     random.orientation()},
            .velocity =
                flag() ? random.in_cube(sim::speed_limit) : Vec3{-sim::speed_limit, sim::speed_limit, sim::speed_limit},
            .hull = random.between(0_fx, 1_fx),
            .shield = random.between(0_fx, 1_fx),
            .flags = {flag(), flag(), flag(), flag(), flag(), flag(), flag()}};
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
        ASSERT_LE(abs(got.velocity.y - sent.velocity.y), 1_fx);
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

TEST(Delta, ReadsBackAgainstAnyBaselineOfAnyAge) {
    Random random(2);
    for (int i = 0; i < 20'000; ++i) {
        const WireContact now = quantise(any_ship(random, 9));
        const WireContact old = i % 2 == 0 ? quantise(any_ship(random, 9)) : opposite_corner(now);
        const Ticks age = snapshot_interval * random.between(0, max_baseline_age / snapshot_interval);
        const Baseline baseline{age == Ticks::zero() ? nullptr : &old, age};
        std::array<std::byte, max_delta_bytes> bytes{};
        BitWriter writer(bytes);
        write_delta(writer, now, baseline);
        BitReader bits(writer.written());
        WireContact got;
        read_delta(bits, now.id, baseline, got);
        ASSERT_EQ(got, now);
        ASSERT_EQ(bits.bits_read(), writer.bits_written());
        ASSERT_FALSE(bits.failed());
    }
}

TEST(Delta, PredictsACoastingShipExactly) {
    std::vector<std::uint64_t> words;
    // 300 units a second is 30 units in 6 ticks.
    const WireContact old = quantise({.id = EntityId{1}, .velocity = z_axis * 300});
    const WireContact now = quantise({.id = EntityId{1}, .pose = {z_axis * 30, {}}, .velocity = z_axis * 300});
    const WireContact off = quantise({.id = EntityId{1}, .pose = {z_axis * 30.125_fx, {}}, .velocity = z_axis * 300});
    EXPECT_EQ(code_delta(now, {&old, Ticks(6)}, words).bit_count + 2,
              code_delta(off, {&old, Ticks(6)}, words).bit_count);
}

TEST(UpdateList, StopsShortOfTheBufferAndReadsBack) {
    Random random(3);
    std::array<std::byte, 600> buffer{};
    BitWriter writer(buffer);
    std::vector<std::uint64_t> words;
    std::vector<WireContact> sent;
    for ([[maybe_unused]] const Tier tier : all_tiers) {
        UpdateListWriter list(writer, 200);
        for (std::uint16_t id = 0; id < 4096; id += 273) {
            const WireContact contact =
                id == 273 ? WireContact{.id = EntityId{id}, .gone = true} : quantise(any_ship(random, id));
            if (list.add(contact.id, {}, code_delta(contact, {}, words))) sent.push_back(contact);
        }
        list.finish();
    }
    ASSERT_FALSE(writer.failed());
    EXPECT_GT(sent.size(), 16U);
    EXPECT_LT(sent.size(), 48U);

    BitReader reader(writer.written());
    std::vector<Update> updates;
    read_updates(reader, {}, updates);
    ASSERT_TRUE(reader.finished());
    EXPECT_TRUE(std::ranges::equal(updates, sent, {}, &Update::contact));
    EXPECT_EQ(updates[16].tier, Tier::reduced);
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
        read_delta(reader, EntityId{0}, {&baseline, Ticks(random.between(1, 80))}, got);
        if (reader.failed() || got.gone) continue;
        const sight::Contact contact = expand(got);
        ASSERT_LE(abs(contact.pose.position.x), sim::world_limit);
        ASSERT_LE(abs(contact.velocity.z), sim::speed_limit);
        ASSERT_LE(contact.team, Team::last);
        ASSERT_NEAR(length(forward_of(contact.pose.orientation)).to_double(), 1, 0.001);
        ++accepted;
    }
    EXPECT_GT(accepted, 1000);
    EXPECT_LT(accepted, 30'000);
}

TEST(InputPacket, TheLargestFitsAndReadsBack) {
    InputPacket packet{.stamp = 65535,
                       .acks = SnapshotAcks{1, 255},
                       .viewpoint = Viewpoint{{16000_fx, -8_fx, 0_fx}, EntityId{8190}},
                       .input_count = InputPacket::max_inputs,
                       .first_tick = 65530};
    for (std::size_t i = 0; i < packet.input_count; ++i) {
        const auto axis = static_cast<sim::Axis>(i % 2 == 0 ? 127 : -127);
        packet.inputs[i] = {axis,
                            axis,
                            axis,
                            axis,
                            axis,
                            axis,
                            true,
                            false,
                            true,
                            false,
                            true,
                            false,
                            sim::Power::guns,
                            static_cast<EntityId>(i),
                            Ticks(30 - i)};
    }
    std::array<std::byte, InputPacket::max_bytes> buffer{};
    EXPECT_EQ(decode_input_packet(encode_input_packet(packet, buffer)), packet);
}

TEST(InputPacket, AHeldInputCostsOneBit) {
    std::array<std::byte, InputPacket::max_bytes> buffer{};
    InputPacket packet{.input_count = 1};
    packet.inputs.fill({.yaw = 5});
    const std::size_t one = encode_input_packet(packet, buffer).size();
    packet.input_count = 9;
    EXPECT_EQ(encode_input_packet(packet, buffer).size(), one + 1);
}

TEST(InputPacket, TicksWidenAcrossBothWraps) {
    EXPECT_EQ(widen_tick(2, Tick{65'534}), Tick{65'538});
    EXPECT_EQ(widen_tick(65'535, Tick{1}), Tick{0xFFFF'FFFF});
}

TEST(SnapshotHead, CarriesTheOwnShipExactly) {
    Random random(5);
    const sim::Flight flight{{random.in_cube(sim::world_limit), random.orientation()},
                             random.in_cube(sim::speed_limit),
                             {-16_deg, 1.234_deg, 16_deg},
                             Fixed{12345},
                             1_fx,
                             9,
                             200,
                             255,
                             true,
                             false};
    const sim::ShipStatus status{.alive = true, .team = Team::blue, .hull = Fixed{77}, .attacker = EntityId{4097}};
    const SnapshotHead head{.round = 255,
                            .tick = Tick{1},
                            .echo = Echo{40'000, Ticks(3)},
                            .own = OwnState{flight, status, Ticks(-4)},
                            .first_event = 65'535,
                            .events = {{Tick{0xFFFF'FFFE},
                                        sim::EventKind::kill,
                                        EntityId{1},
                                        EntityId{2},
                                        WeaponId{3},
                                        true,
                                        false,
                                        {-16000_fx, 5_fx, 16000_fx}}}};
    std::array<std::byte, 200> buffer{};
    BitWriter writer(buffer);
    write_head(writer, head);
    BitReader reader(writer.written());
    SnapshotHead got;
    read_head(reader, got);
    EXPECT_TRUE(reader.finished());
    EXPECT_EQ(got, head);
}

TEST(Messages, TheLargestMatchUpdateFitsOneMessage) {
    constexpr std::int32_t most = (1 << 24) - 1;
    const sight::RosterEntry entry{
        std::string(sight::max_name_bytes, 'x'), sight::SeatState::ai, Team::red, {}, true, 1023, {-most, most, most}};
    const MatchUpdate match_update{std::vector(MatchUpdate::max_rows, RosterRow{ShipId{4095}, true, entry}),
                                   sim::RoundStatus{}, true, std::vector<sight::Cluster>(sight::max_clusters)};
    const std::optional<ServerMessage> got = decode_server_message(encode_message(match_update));
    ASSERT_TRUE(got);
    EXPECT_EQ(std::get<MatchUpdate>(*got).rows.back().entry, entry);
}

TEST(Messages, AHelloOfAnyVersionShowsItsVersion) {
    const std::array later{std::byte{0}, std::byte{0x34}, std::byte{0x12}, std::byte{0xFF}};
    EXPECT_EQ(version_of_hello(later), 0x1234);
    EXPECT_EQ(version_of_hello(encode_message(Hello{})), protocol_version);
    EXPECT_EQ(version_of_hello(encode_message(Say{.text = "hi"})), std::nullopt);
}

TEST(Messages, ARefusalHasTheLayoutThatEveryVersionReads) {
    // Kind 0, refusal 1, a length of 1 in nine bits, and "A" in the next eight.
    const std::vector bytes{std::byte{0}, std::byte{1}, std::byte{1}, std::byte{'A' << 1}, std::byte{0}};
    EXPECT_EQ(encode_message(Refused{1, "A"}), bytes);
}

}  // namespace
}  // namespace farplane::protocol
