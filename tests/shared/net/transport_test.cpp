#include <enet/enet.h>
#include <gtest/gtest.h>

#include <set>

#include "tests/shared/net/rig.hpp"

namespace farplane::net {
namespace {

using Texts = std::vector<std::string>;
using Causes = std::vector<DisconnectCause>;

constexpr LinkConditions awful{.latency = 500ms, .jitter = 20ms, .loss = 0.25, .duplicate = 0.05, .reorder = 0.05};

// What holds on a real socket and in memory alike.
struct AnyTransport : testing::TestWithParam<Medium> {
    Rig rig{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(, AnyTransport, testing::Values(Medium::memory, Medium::ipv4),
                         [](const auto& test) { return test.param == Medium::memory ? "Memory" : "Udp"; });

TEST_P(AnyTransport, ProvesBothKeysAndCarriesTheLargestMessagesUnderAVpnsMtu) {
    End& client = rig.join({.max_datagram = max_datagram_bytes + udp_ipv6_header_bytes});
    EXPECT_EQ(client.secure().key({}), key_pair_from_seed(0).public_key);
    EXPECT_EQ(rig.server.secure().key({}), key_pair_from_seed(1).public_key);

    const std::string snapshot(max_state_bytes, 's');
    const std::string chunk(max_reliable_bytes, 'c');
    rig.server.send(Channel::state, snapshot);
    rig.server.send(Channel::content, chunk);
    client.send(Channel::control, chunk);
    EXPECT_GE(rig.server.transport->facts({}).unacknowledged_bytes, max_reliable_bytes);
    rig.run(200ms);
    EXPECT_EQ(client.on(Channel::state), Texts{snapshot});
    EXPECT_EQ(client.on(Channel::content), Texts{chunk});
    EXPECT_EQ(rig.server.on(Channel::control), Texts{chunk});
    EXPECT_EQ(rig.server.transport->facts({}).unacknowledged_bytes, 0U);
    EXPECT_THROW(client.send(Channel::state, snapshot + "s"), std::length_error);
}

TEST_P(AnyTransport, KeepsItsPromisesForFiveMinutesOnAnAwfulLink) {
    End& client = rig.join(awful);
    Texts reliable;
    constexpr int steps = 5min / Rig::step_length;
    for (std::size_t i = 0; i < steps; ++i) {
        rig.server.send(Channel::state, std::to_string(i));
        client.send(Channel::state, "input");
        if (i % 50 == 0)
            rig.server.send(Channel::control, reliable.emplace_back(std::to_string(i) + std::string(i % 3000, '.')));
        rig.step();
    }
    EXPECT_NEAR(client.secure().loss({}), 0.25, 0.12);
    EXPECT_GT(rig.server.transport->facts({}).round_trip, 470ms);
    EXPECT_LT(rig.server.transport->facts({}).round_trip, 620ms);
    rig.run_until([&] { return client.on(Channel::control).size() == reliable.size(); });

    EXPECT_EQ(client.endings, Causes{});
    EXPECT_EQ(rig.server.endings, Causes{});
    EXPECT_TRUE(client.on(Channel::control) == reliable);
    const Texts& states = client.on(Channel::state);
    EXPECT_EQ(std::set(states.begin(), states.end()).size(), states.size());
    EXPECT_NEAR(static_cast<double>(states.size()) / steps, 0.75, 0.02);
}

TEST_P(AnyTransport, DisconnectFirstDeliversWhatIsQueued) {
    End& client = rig.join({.latency = 100ms, .loss = 0.2});
    for (int i = 0; i < 20; ++i) rig.server.send(Channel::control, std::string(1000, 'x'));
    rig.server.transport->disconnect({});
    rig.server.send(Channel::control, "too late");
    EXPECT_TRUE(rig.server.transport->closing());
    rig.run_until([&] { return !rig.server.transport->closing() && !client.endings.empty(); });
    EXPECT_EQ(client.on(Channel::control).size(), 20U);
    EXPECT_EQ(client.endings, Causes{DisconnectCause::closed});
    EXPECT_EQ(rig.server.endings, Causes{});
    EXPECT_FALSE(rig.server.transport->closing());
}

TEST_P(AnyTransport, ConnectingAgainLeavesNoGhost) {
    End& client = rig.join();
    client.transport->connect({&rig.address, 1}, rig.now);
    rig.run(1s);
    EXPECT_EQ(rig.server.endings, Causes{DisconnectCause::closed});
    EXPECT_EQ(rig.server.joined.size(), 2U);
    EXPECT_EQ(client.joined.size(), 2U);
    EXPECT_EQ(client.endings, Causes{});
}

TEST_P(AnyTransport, SilenceEndsAConnectionAfterTenSecondsAndIdlenessDoesNot) {
    End& client = rig.join();
    rig.run(30s);
    client.frozen = true;
    const Duration took = rig.run_until([&] { return !rig.server.endings.empty(); });
    EXPECT_EQ(rig.server.endings, Causes{DisconnectCause::timed_out});
    EXPECT_GT(took, 8s);
    EXPECT_LT(took, 10500ms);
}

TEST_P(AnyTransport, SaysWhenTheServerIsAbsentOrFull) {
    for (int i = 0; i < 4; ++i) rig.join();
    End& late = rig.add_secure();
    rig.run(200ms);
    EXPECT_EQ(late.endings, Causes{DisconnectCause::full});

    rig.server.frozen = true;
    End& lonely = rig.add_secure();
    EXPECT_LT(rig.run_until([&] { return !lonely.endings.empty(); }), 5500ms);
    EXPECT_EQ(lonely.endings, Causes{DisconnectCause::unreachable});
}

TEST_P(AnyTransport, APeerThatStopsAcknowledgingIsCutOffAtTheLimit) {
    rig.join().frozen = true;
    const std::string chunk(max_reliable_bytes, 'c');
    for (int i = 0; i < 100; ++i) {
        rig.server.send(Channel::content, chunk);
        EXPECT_LE(rig.server.transport->facts({}).unacknowledged_bytes, max_backlog_bytes);
        rig.step();
    }
    EXPECT_EQ(rig.server.endings, Causes{DisconnectCause::backlog});
    EXPECT_EQ(rig.server.dropped(Drop::backlog), 1U);
}

TEST_P(AnyTransport, ClientsThatBotchOrStallTheHandshakeAreNeverReported) {
    End& botching = rig.add(rig.open());
    End& degenerate = rig.add(rig.open());
    End& stalling = rig.add(rig.open());
    rig.run(200ms);
    botching.send(Channel::control, "hello in plain text");
    degenerate.send(Channel::control, std::string(32, '\0'));
    rig.run(200ms);
    EXPECT_EQ(rig.server.dropped(Drop::handshake), 2U);
    rig.run(SecureTransport::handshake_timeout + 1s);
    EXPECT_EQ(stalling.endings, Causes{DisconnectCause::closed});
    EXPECT_EQ(rig.server.dropped(Drop::handshake), 3U);
    EXPECT_TRUE(rig.server.joined.empty() && rig.server.endings.empty());
}

TEST_P(AnyTransport, ForgedStateIsCountedAndForgedControlEndsTheSession) {
    auto inner = rig.open();
    Transport& beneath = *inner;
    End& client = rig.add(std::make_unique<SecureTransport>(std::move(inner), key_pair_from_seed(1)));
    rig.run(300ms);
    beneath.send({}, Channel::state, bytes_of("a forged input, long enough for a tag"));
    client.send(Channel::state, "real");
    rig.run(100ms);
    EXPECT_EQ(rig.server.on(Channel::state), Texts{"real"});
    EXPECT_EQ(rig.server.dropped(Drop::forged), 1U);

    beneath.send({}, Channel::control, bytes_of("x"));
    rig.run(100ms);
    EXPECT_EQ(rig.server.endings, Causes{DisconnectCause::insecure});
}

TEST(MemoryNetwork, ARushOfJoinsIsSpreadOverSteps) {
    Rig rig(Medium::memory, 200);
    for (int i = 0; i < 200; ++i) rig.add_secure();
    for (int step = 0; step < 40; ++step) {
        const std::size_t before = rig.server.joined.size();
        rig.step();
        EXPECT_LE(rig.server.joined.size() - before, std::size_t{SecureTransport::handshakes_per_step});
    }
    EXPECT_EQ(rig.server.joined.size(), 200U);
}

TEST(MemoryNetwork, AChangedPortSilencesTheOldConnectionButNotANewOne) {
    Rig rig(Medium::memory);
    auto inner = rig.network.client();
    MemoryClient& link = *inner;
    End& client = rig.add(std::make_unique<SecureTransport>(std::move(inner), key_pair_from_seed(1)));
    rig.run(300ms);
    link.change_port();
    client.send(Channel::control, "lost");
    rig.server.send(Channel::control, "lost");
    rig.run(2s);
    EXPECT_EQ(rig.server.on(Channel::control), Texts{});
    EXPECT_EQ(client.on(Channel::control), Texts{});

    client.transport->connect({&rig.address, 1}, rig.now);
    rig.run(300ms);
    EXPECT_EQ(rig.server.joined, (std::vector{PeerId{0}, PeerId{1}}));
}

TEST(MemoryNetwork, RunsTheSameWayEveryTime) {
    const auto run = [] {
        Rig rig(Medium::memory);
        End& client = rig.join(awful);
        for (int i = 0; i < 500; ++i, rig.step()) rig.server.send(Channel::state, std::to_string(i));
        return std::pair(client.on(Channel::state), rig.server.transport->counters().sent.bytes);
    };
    EXPECT_EQ(run(), run());
}

TEST(Enet, SessionsLiveAndTimeOutAcrossTheWrapOfItsClock) {
    for (const Duration before_wrap : {Duration(50ms), Duration(3s), Duration(25s)}) {
        Rig rig(Medium::ipv4);
        rig.now = Time(std::chrono::milliseconds(std::int64_t{1} << 32) - before_wrap);
        End& client = rig.join({.latency = 100ms, .loss = 0.1});
        for (int i = 0; i < 100; ++i, rig.run(200ms)) client.send(Channel::control, "tick");
        rig.run(2s);
        EXPECT_EQ(rig.server.on(Channel::control).size(), 100U);
        EXPECT_LT(rig.server.transport->facts({}).round_trip, 200ms);
        EXPECT_EQ(rig.server.endings, Causes{});
        client.frozen = true;
        EXPECT_LT(rig.run_until([&] { return !rig.server.endings.empty(); }), 11s);
    }
}

TEST(Enet, ARiseInPingLosesNoState) {
    Rig rig(Medium::ipv4);
    End& client = rig.join();
    rig.run(10s);
    // Reading only every sixth step adds 80 ms to the round trip.
    for (int i = 0; i < 1800; ++i) {
        client.frozen = i % 6 != 0;
        rig.server.send(Channel::state, "snapshot");
        rig.server.send(Channel::control, "chat");
        rig.step();
    }
    client.frozen = false;
    rig.run(100ms);
    EXPECT_EQ(client.on(Channel::state).size(), 1800U);
}

TEST(Enet, CountsWireBytesWithHeaders) {
    Rig rig(Medium::ipv4);
    End& client = rig.join();
    rig.run(100ms);
    const Traffic before = client.transport->counters().received;
    rig.server.send(Channel::state, std::string(100, 's'));
    rig.run(50ms);
    const Traffic after = client.transport->counters().received;
    // IP and UDP, ENet's header and command, then the count, the message and the tag.
    EXPECT_EQ(after.bytes - before.bytes, 28U + 2 + 8 + 2 + 100 + 16);
    EXPECT_EQ(after.bytes, rig.server.transport->counters().sent.bytes);
}

// The first datagram that a stock ENet client sends.
Bytes connect_datagram(std::uint32_t cookie, std::uint32_t mtu = max_datagram_bytes) {
    ENetProtocolConnect connect{};
    connect.header.command = ENET_PROTOCOL_COMMAND_CONNECT | int{ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE};
    connect.mtu = ENET_HOST_TO_NET_32(mtu);
    connect.channelCount = ENET_HOST_TO_NET_32(channel_count);
    connect.data = ENET_HOST_TO_NET_32(cookie);
    return WireWriter().u8(0x8F).u8(0xFF).u16(0).raw(std::as_bytes(std::span(&connect, 1))).bytes();
}

// A bare socket beside a server.
struct Stranger : testing::Test {
    std::vector<Bytes> ask(ByteView datagram) {
        socket.send({rig.address}, datagram);
        rig.step();
        std::vector<Bytes> replies;
        while (const auto reply = socket.receive()) replies.emplace_back(reply->bytes.begin(), reply->bytes.end());
        return replies;
    }

    std::uint32_t fetch_cookie() {
        return decode_cookie_packet(ask(encode(CookiePacket{CookiePacket::Kind::request})).at(0))->cookie;
    }

    Rig rig{Medium::ipv4, 1};
    UdpSocket socket{{loopback_host, 0}};
};

TEST_F(Stranger, GetsNoSlotAndNoAnswerWithoutAFreshCookieOfItsOwn) {
    const std::uint32_t cookie = fetch_cookie();
    EXPECT_TRUE(ask(connect_datagram(cookie + 1)).empty());
    EXPECT_TRUE(ask(connect_datagram(cookie, 576)).empty());
    UdpSocket({loopback_host, 0}).send({rig.address}, connect_datagram(cookie));
    rig.run(20s);
    EXPECT_TRUE(ask(connect_datagram(cookie)).empty());
    EXPECT_EQ(rig.server.dropped(Drop::bad_cookie), 3U);
    EXPECT_FALSE(ask(connect_datagram(fetch_cookie())).empty());
}

TEST_F(Stranger, CannotHoldASlotHalfOpen) {
    ask(connect_datagram(fetch_cookie()));
    rig.run(connect_timeout + 2s);
    EXPECT_EQ(rig.join().joined.size(), 1U);
}

TEST_F(Stranger, JunkOfEverySizeIsCountedAndDelaysNobody) {
    End& client = rig.join();
    Random random(1);
    for (int i = 0; i < 20; ++i) {
        Bytes junk(1 + random.below(100));
        for (std::byte& byte : junk) byte = static_cast<std::byte>(random.next());
        socket.send({rig.address}, junk);
        socket.send({rig.address}, {});
    }
    socket.send({rig.address}, Bytes(1201));
    socket.send({rig.address}, Bytes(9000));
    client.send(Channel::state, "input");
    rig.run(Rig::step_length * 4);
    EXPECT_EQ(rig.server.on(Channel::state), Texts{"input"});
    EXPECT_EQ(rig.server.dropped(Drop::malformed), 40U);
    EXPECT_EQ(rig.server.dropped(Drop::oversized), 2U);
    EXPECT_FALSE(socket.receive());
}

TEST_F(Stranger, GetsAQueryAnsweredOnlyAfterASmallerChallenge) {
    const std::vector<Bytes> answer(2, Bytes(1000));
    rig.enet->answer_queries([&](A2sQuery) { return std::span(answer); });
    const Bytes request = encode(A2sRequest{A2sQuery::players});
    const auto replies = ask(request);
    ASSERT_EQ(replies.size(), 1U);
    EXPECT_LE(replies[0].size(), request.size());

    const Bytes proven = encode(A2sRequest{A2sQuery::players, *decode_a2s_challenge(replies[0])});
    EXPECT_EQ(ask(proven), answer);
    for (int i = 0; i < 49; ++i) socket.send({rig.address}, proven);
    ask(proven);
    rig.step();
    EXPECT_LE(rig.server.dropped(Drop::query_limit), 50 - EnetServer::query_datagrams_per_step / 2);
    EXPECT_GT(rig.server.dropped(Drop::query_limit), 0U);
}

TEST(Enet, APortInUseIsNamed) {
    const UdpSocket first({loopback_host, 0});
    try {
        const UdpSocket second(first.address());
        FAIL();
    } catch (const std::runtime_error& error) {
        EXPECT_NE(std::string(error.what()).find(to_string(first.address()) + ": the port is already in use"),
                  std::string::npos);
    }
}

}  // namespace
}  // namespace farplane::net
