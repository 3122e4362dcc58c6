#include "client/browser/server_order.hpp"

#include <gmock/gmock.h>

#include <optional>

#include "shared/protocol/refusal.hpp"

namespace farplane::browser {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

ServerEntry server(const std::string& name, int people, std::optional<Duration> ping, const char* mode = "teams") {
    return {.invitation = {.addresses = {{name}}},
            .state = ping ? ServerEntry::State::answered : ServerEntry::State::listed,
            .info = {.name = name,
                     .mode = mode,
                     .protocol = protocol::protocol_version,
                     .players = people,
                     .max_players = 16},
            .ping = ping.value_or(0ms)};
}

std::string names_of(const std::vector<ServerEntry>& servers) {
    std::string names;
    for (const ServerEntry& entry : servers) names += entry.name().host;
    return names;
}

class ServerOrder : public testing::Test {
protected:
    ServerOrder() { servers[3].info.has_password = true; }

    [[nodiscard]] std::string shown(const ServerView& view) const {
        std::string names;
        for (const std::size_t index : page_of(servers, view, 0, 100).servers) names += servers[index].info.name;
        return names;
    }

    std::vector<ServerEntry> servers{server("a", 0, 10ms), server("B", 16, 200ms, "capture"),
                                     server("c", 5, std::nullopt, "assault"), server("d", 9, 50ms)};
};

TEST_F(ServerOrder, SortsByEachKey) {
    EXPECT_EQ(shown({.sort = SortKey::people}), "Bdca");
    EXPECT_EQ(shown({.sort = SortKey::ping}), "adBc");
    EXPECT_EQ(shown({.sort = SortKey::mode}), "cBda");
    EXPECT_EQ(shown({.sort = SortKey::password}), "Bcad");
    EXPECT_EQ(shown({.sort = SortKey::name}), "aBcd");
}

TEST_F(ServerOrder, FiltersHideAnythingButAFavourite) {
    EXPECT_EQ(shown({.max_ping_ms = 50}), "da");
    EXPECT_EQ(shown({.people = PeopleFilter::not_empty}), "Bdc");
    EXPECT_EQ(shown({.people = PeopleFilter::not_full}), "dca");
    EXPECT_EQ(shown({.people = PeopleFilter::neither}), "dc");
    EXPECT_EQ(shown({.password = PasswordFilter::without}), "Bca");
    EXPECT_EQ(shown({.password = PasswordFilter::with}), "d");
    servers[0].is_favourite = true;
    EXPECT_EQ(shown({.mode = "capture"}), "aB");
    EXPECT_EQ(page_of(servers, {.mode = "capture"}, 0, 100).hidden, 2U);
}

TEST_F(ServerOrder, PagesFollowOnAndOnePastTheEndIsTheLast) {
    EXPECT_THAT(page_of(servers, {}, 0, 3).servers, ElementsAre(1, 3, 2));
    EXPECT_THAT(page_of(servers, {}, 1, 2).servers, ElementsAre(2, 0));
    EXPECT_THAT(page_of(servers, {}, 7, 3).servers, ElementsAre(0));
}

TEST(BestServers, HaveAnOpenSeatAndComeNearAndBusyFirst) {
    std::vector<ServerEntry> servers{server("a", 0, 10ms), server("b", 15, 400ms), server("c", 3, 140ms),
                                     server("d", 12, {}),  server("e", 2, 160ms),  server("x", 16, 5ms),
                                     server("y", 9, 5ms),  server("z", 9, 5ms)};
    servers[6].info.has_password = true;
    servers[7].info.protocol = 1;
    EXPECT_EQ(names_of(best_servers(servers, 9)), "cadeb");
    EXPECT_EQ(names_of(best_servers(servers, 2)), "ca");
}

TEST(BestServers, AreNotAllAtOneHost) {
    std::vector<ServerEntry> servers(6, server("a", 15, 1ms));
    servers.push_back(server("b", 1, 90ms));
    EXPECT_EQ(names_of(best_servers(servers, 5)), "aabaa");
}

TEST(BestServers, FillOneServerBeforeTheNextWhateverTheJitter) {
    std::vector<ServerEntry> fleet{server("b", 0, 0ms), server("a", 0, 0ms), server("c", 0, 0ms)};
    for (int player = 0; player < 20; ++player) {
        for (int i = 0; ServerEntry& entry : fleet) entry.ping = 20ms + 1ms * ((player + i++) % 3);
        ++std::ranges::find(fleet, best_servers(fleet, 1).at(0).invitation, &ServerEntry::invitation)->info.players;
    }
    EXPECT_THAT((std::array{fleet[1].info.players, fleet[0].info.players, fleet[2].info.players}),
                ElementsAre(16, 4, 0));
}

TEST(BestServers, AreChosenWithoutWaitingForASlowSource) {
    EXPECT_TRUE(is_time_to_choose({.finished = true}, 0s));
    EXPECT_FALSE(is_time_to_choose({.servers = {server("a", 16, 5ms)}}, 9s));
    EXPECT_FALSE(is_time_to_choose({.servers = {server("a", 0, 5ms)}}, 500ms));
    EXPECT_TRUE(is_time_to_choose({.servers = {server("a", 0, 5ms)}}, 1s));
    EXPECT_FALSE(is_time_to_choose({.servers = {server("a", 0, {})}}, 1s));
    EXPECT_TRUE(is_time_to_choose({.servers = {server("a", 0, {})}}, 3s));
}

}  // namespace
}  // namespace farplane::browser
