#include <gtest/gtest.h>

#include "shared/protocol/snapshot_head.hpp"
#include "shared/system/files.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/raw_peer.hpp"
#include "tests/support/sample_snapshots.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::session {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

struct FaultyServer : testing::Test {
    void SetUp() override {
        run(200ms);
        ASSERT_TRUE(server.peer);
    }

    void run(Duration length) {
        for (const Time end = now + length; now < end; now += 10ms) {
            server.update(now);
            session.update(now, [] { return sim::Input{.pitch = 90, .throttle = 127, .fire = true}; });
        }
    }

    void welcome(net::ByteView content, const content::ContentHash& hash) {
        server.say(protocol::Welcome{"Faulty", "Victim", ShipId{1}, hash, content.size()});
        run(100ms);
        for (std::size_t sent = 0; sent < content.size(); sent += 4000) {
            server.send(net::Channel::content,
                        content.subspan(sent, std::min<std::size_t>(4000, content.size() - sent)));
            run(10ms);
        }
        run(100ms);
    }

    void start_round() {
        welcome(built_in_pack().bytes, built_in_pack().hash);
        server.say(protocol::RoundStart{});
        run(100ms);
    }

    static std::vector<std::byte> snapshot(const protocol::SnapshotHead& head, const sight::Contact& contact) {
        std::vector<std::byte> bytes(net::max_state_bytes);
        BitWriter bits(bytes);
        protocol::write_head(bits, head);
        write_list_of(bits, protocol::Tier::full, {protocol::quantise(contact)});
        write_list_of(bits, protocol::Tier::reduced, {});
        write_list_of(bits, protocol::Tier::sparse, {});
        bytes.resize(bits.written().size());
        return bytes;
    }

    [[nodiscard]] std::string why() const { return session.end() ? session.end()->why : "it goes on"; }
    [[nodiscard]] std::ptrdiff_t cached() const { return std::distance(fs::directory_iterator(cache.path()), {}); }

    Time now;
    net::MemoryNetwork network;
    RawPeer server{network.listen(MatchRig::address, 4)};
    ScratchFolder cache;
    ContentStore store{cache.path()};
    Session session{
        network.client(), {.server = {MatchRig::address}, .identity = net::key_pair_from_seed(1)}, store, now};
};

TEST_F(FaultyServer, GoodContentIsCachedUnderItsHashAndADamagedCopyIsNotUsed) {
    start_round();
    ASSERT_EQ(cached(), 1);
    EXPECT_NE(ContentStore(cache.path()).find(built_in_pack().hash), nullptr);
    write_file(fs::directory_iterator(cache.path())->path(), "damaged");
    EXPECT_EQ(ContentStore(cache.path()).find(built_in_pack().hash), nullptr);
}

TEST_F(FaultyServer, ContentUnlikeItsHashIsRefusedAndNotCached) {
    welcome(built_in_pack().bytes, {});
    EXPECT_EQ(why(), "the server is faulty: the content does not match its hash");
    EXPECT_EQ(cached(), 0);
}

TEST_F(FaultyServer, ContentThatIsNoPackIsRefusedAndNotCached) {
    const net::ByteView junk = bytes_of("../../etc/passwd");
    welcome(junk, content::hash_content(junk));
    ASSERT_TRUE(session.end());
    EXPECT_EQ(session.end()->cause, SessionEnd::Cause::bad_server);
    EXPECT_EQ(cached(), 0);
}

TEST_F(FaultyServer, CannotSendMoreContentThanItAnnounced) {
    server.say(protocol::Welcome{.content_bytes = 3});
    run(100ms);
    server.send(net::Channel::content, bytes_of("four"));
    run(100ms);
    EXPECT_EQ(why(), "the server is faulty: more content came than was asked for");
}

TEST_F(FaultyServer, CannotStartARoundInAnArenaThatIsNotThere) {
    start_round();
    server.say(protocol::RoundStart{.setup = {.arena = ArenaId{63}}});
    run(100ms);
    EXPECT_EQ(why(), "the server is faulty: a round is in an arena that is not there");
}

TEST_F(FaultyServer, CannotKeepAClientWaitingForEverByChatting) {
    for (int second = 0; second < 16; ++second) {
        server.say(protocol::Chat{{{.text = "any moment now"}}});
        run(1s);
    }
    ASSERT_TRUE(session.end());
    EXPECT_EQ(session.end()->cause, SessionEnd::Cause::no_link);
}

TEST_F(FaultyServer, CannotMakeAClientLayOutRoundAfterRound) {
    start_round();
    for (std::uint64_t seed = 1; seed <= 100; ++seed) server.say(protocol::RoundStart{.setup = {.seed = seed}});
    run(100ms);
    EXPECT_LE(session.totals().rounds, 4U);
}

TEST_F(FaultyServer, ItsTextArrivesClean) {
    start_round();
    server.say(protocol::Chat{{{.speaker = "a\x1b]0;x\x07", .text = "b\n\xC0"}}});
    while (session.chat().empty() && !session.end()) run(10ms);
    ASSERT_EQ(session.chat().size(), 1U);
    EXPECT_EQ(session.chat().front().speaker, "a]0;x");
    EXPECT_EQ(session.chat().front().text, "b \uFFFD");
}

TEST_F(FaultyServer, SnapshotsThatNameWhatIsNotThereAreDroppedAndCounted) {
    start_round();
    server.send(net::Channel::state, snapshot({.tick = Tick{2}}, {.id = EntityId{2}, .type = 63}));
    server.send(
        net::Channel::state,
        snapshot({.tick = Tick{4}, .own = protocol::OwnState{.status = sim::ShipStatus{.ship_class = ClassId{31}}}},
                 {.id = EntityId{2}}));
    server.send(net::Channel::state, snapshot({.tick = Tick{6}}, {.id = EntityId{2}}));
    run(100ms);
    EXPECT_EQ(session.totals().malformed, 2U);
    EXPECT_EQ(session.totals().snapshots, 1U);
}

TEST_F(FaultyServer, WildTimesAndFlippedBitsLeaveEverySightInsideTheWorld) {
    start_round();
    Random random(11);
    protocol::SnapshotHead head;
    int sights = 0;
    for (int i = 0; i < 4000; ++i) {
        head.tick = head.tick + Ticks(random.chance(0.02_fx) ? random.between(0, INT32_MAX) : 2);
        head.echo = protocol::Echo{static_cast<std::uint16_t>(random.next()),
                                   Ticks(random.between(-100'000, 100'000) >> random.below(20))};
        const Pose pose{random.in_cube(sim::world_limit), random.orientation()};
        head.own = {sim::Flight{pose, random.in_cube(sim::speed_limit), {16_deg, -16_deg, 16_deg}},
                    sim::ShipStatus{.alive = true}, Ticks(random.between(-999, 999))};
        std::vector<std::byte> bytes =
            snapshot(head, {.id = EntityId{2}, .pose = pose, .velocity = random.in_cube(sim::speed_limit)});
        constexpr std::uint32_t past_the_tick = 5;
        if (random.chance(0.3_fx)) {
            bytes[past_the_tick + random.below(static_cast<std::uint32_t>(bytes.size()) - past_the_tick)] ^=
                std::byte{1} << random.below(8);
        }
        server.send(net::Channel::state, bytes);
        run(30ms);
        if (!session.has_sight()) continue;
        const sight::Sight& sight = session.sight();
        ASSERT_LE(abs(sight.own->pose.position.x), sim::world_limit);
        for (const sight::Contact& contact : sight.contacts) ASSERT_LE(abs(contact.pose.position.y), sim::world_limit);
        ++sights;
    }
    EXPECT_GT(sights, 3000);
    EXPECT_GT(session.totals().malformed, 100U);
}

}  // namespace
}  // namespace farplane::session
