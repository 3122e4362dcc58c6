#include <gmock/gmock.h>

#include "tests/support/built_in_content.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::session {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// A server that can be stopped and started again at one address, and one player on it.
class Restart : public testing::Test {
protected:
    struct Server {
        Server(net::MemoryNetwork& network, std::uint64_t key_seed)
            : transport(network.listen(MatchRig::address, 32), net::key_pair_from_seed(key_seed)),
              match(transport, built_in_library(), MatchRig::endless()) {}

        net::SecureTransport transport;
        match::Match match;
    };

    void join_and_drain(SessionOptions options = {}) {
        server.emplace(network, 1);
        options.server = {MatchRig::address};
        options.identity = net::key_pair_from_seed(7);
        session.emplace(network.client(), std::move(options), store, now);
        run(2s);
        ASSERT_EQ(session->state(), SessionState::playing);
        server->match.shut_down("it was drained", protocol::Refusal::restart);
        run(500ms);
        server.reset();
    }

    void run(Duration length) {
        for (const Time end = now + length; now < end; now += 10ms) {
            if (server) server->match.update(now);
            session->update(now, [] { return sim::Input{}; });
        }
    }

    Time now = Time(1h);
    net::MemoryNetwork network;
    ContentStore store;
    std::optional<Server> server;
    std::optional<Session> session;
};

TEST_F(Restart, AGameWaitsSaysSoAndRejoins) {
    join_and_drain();
    run(90s);
    EXPECT_TRUE(session->is_awaiting_restart());
    EXPECT_THAT(session->status(), HasSubstr("restarting"));
    server.emplace(network, 1);
    run(8s);
    EXPECT_EQ(session->state(), SessionState::playing);
    EXPECT_FALSE(session->is_awaiting_restart());
    EXPECT_TRUE(session->sight().own);
}

TEST_F(Restart, TheWaitEndsAfterTwoMinutes) {
    join_and_drain();
    run(118s);
    EXPECT_FALSE(session->end());
    run(3s);
    EXPECT_THAT(session->end().value().why, HasSubstr("has not come back"));
}

TEST_F(Restart, ThePlayerCanGiveUp) {
    join_and_drain();
    run(10s);
    session->leave();
    run(1100ms);
    EXPECT_EQ(session->end().value().cause, SessionEnd::Cause::left);
}

TEST_F(Restart, AnotherServerAtTheAddressIsNotTrustedUnasked) {
    join_and_drain({.trust = [](const net::PublicKey& key) { return key == net::key_pair_from_seed(1).public_key; }});
    server.emplace(network, 2);
    run(10s);
    EXPECT_EQ(session->end().value().cause, SessionEnd::Cause::untrusted);
}

TEST_F(Restart, ASessionThatDoesNotWaitEndsAtOnce) {
    join_and_drain({.awaits_restart = false});
    EXPECT_EQ(session->end().value().refusal, protocol::Refusal::restart);
}

}  // namespace
}  // namespace farplane::session
