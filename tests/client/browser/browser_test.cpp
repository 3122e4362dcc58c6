#include <gmock/gmock.h>

#include <list>
#include <map>
#include <thread>

#include "client/browser/people_reply.hpp"
#include "client/browser/server_browser.hpp"
#include "client/browser/server_list.hpp"
#include "client/session/content_store.hpp"
#include "client/session/session.hpp"
#include "server/host/hosted_server.hpp"
#include "shared/net/client_transport.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "tests/client/browser/search.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/web_site.hpp"

namespace farplane::browser {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using State = ServerEntry::State;

std::unique_ptr<host::HostedServer> host(const match::MatchSettings& match) {
    return std::make_unique<host::HostedServer>(
        settings::ServerSettings{.match = match, .address = {net::loopback_host, 0}}, built_in_library(),
        net::key_pair_from_seed(0));
}

// Game ports that take a while over each query.
struct FarServers {
    FarServers(int count, Duration round_trip) {
        for (int i = 0; i < count; ++i)
            names.push_back(to_string(sockets.emplace_back(net::Address{net::loopback_host}).address()));
        thread = std::jthread([this, round_trip](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(2ms)) step(round_trip);
        });
    }

    void step(Duration round_trip) {
        for (net::UdpSocket& socket : sockets) {
            const auto query = socket.receive();
            if (!query) continue;
            const bool proved = net::decode_a2s_request(query->bytes)->challenge == 1;
            replies.emplace(Clock::now() + round_trip, [&socket, to = query->route, proved] {
                socket.send(to, proved ? encode(net::A2sInfo{"Far"}) : net::encode_a2s_challenge(1));
            });
        }
        while (!replies.empty() && replies.begin()->first <= Clock::now()) replies.extract(replies.begin()).mapped()();
    }

    std::list<net::UdpSocket> sockets;
    std::vector<std::string> names;
    std::multimap<Time, std::function<void()>> replies;
    std::jthread thread;
};

TEST(ServerList, ReadsAFileAsPeopleSaveIt) {
    const ServerList list =
        parse_server_list("\xEF\xBB\xBFOne.example\r\n\r\n# ours\r\n 1.2.3.4:5\tthe fast one\r\n<html>\r\nlast#x");
    EXPECT_EQ(list.servers, (std::vector<net::HostAndPort>{{"one.example"}, {"1.2.3.4", 5}, {"last"}}));
    EXPECT_THAT(list.problem, HasSubstr("line 5: bad address"));

    EXPECT_EQ(parse_server_list("# ours\rone\rtwo").servers.size(), 2U);

    const ServerList page = parse_server_list("\n<!DOCTYPE html>\n<script>\nfunction f() {}\n");
    EXPECT_TRUE(page.servers.empty());
    EXPECT_THAT(page.problem, HasSubstr("web page"));

    std::string many;
    for (int i = 0; i < 2000; ++i) many += "a\n";
    EXPECT_EQ(parse_server_list(many).servers.size(), max_servers_in_a_list);
}

TEST(ServerSearch, FindsAListedServerOnceAndMarksASilentOne) {
    const auto server = host({.name = "Häfen", .password = "x", .max_players = 300});
    const net::UdpSocket silent({net::loopback_host, 0});
    const WebSite site({ok(to_string(server->address()) + "\n")});
    const SearchResults results = search({.favourites = {to_string(silent.address())},
                                          .recent = {to_string(server->address())},
                                          .list_urls = {site.url()}});

    ASSERT_EQ(results.servers.size(), 2U);
    const auto entry = [&](net::Address address) {
        return *std::ranges::find(results.servers, net::parse_host_and_port(to_string(address)), &ServerEntry::name);
    };
    EXPECT_EQ(entry(silent.address()).state, State::silent);
    const ServerEntry found = entry(server->address());
    EXPECT_EQ(found.state, State::answered);
    EXPECT_EQ(found.info.name, "Häfen");
    EXPECT_EQ(found.info.max_players, 300);
    EXPECT_TRUE(found.info.has_password);
    EXPECT_TRUE(results.problems.empty());
}

// The round trips are longer than half of the time to a repeat, and longer than all of it.
TEST(ServerSearch, FindsAllOfALongListAndUnderstatesNoPing) {
    for (const Duration round_trip : {300ms, 600ms}) {
        const FarServers far(200, round_trip);
        const SearchResults results = search({far.names});
        ASSERT_EQ(results.servers.size(), 200U);
        EXPECT_EQ(std::ranges::count(results.servers, State::answered, &ServerEntry::state), 200);
        EXPECT_GE(std::ranges::min(results.servers, {}, &ServerEntry::ping).ping, round_trip);
    }
}

TEST(ServerSearch, SaysWhyAListCouldNotBeRead) {
    const WebSite missing({response("404 Not Found")});
    const WebSite endless({ok(std::string(300'000, '\n'))});
    EXPECT_THAT(search({.favourites = {"a b"}, .list_urls = {missing.url(), endless.url(), "file:///list"}}).problems,
                testing::UnorderedElementsAre(HasSubstr("bad address"), HasSubstr("status 404"),
                                              HasSubstr("larger than"), HasSubstr("must start with http")));
}

TEST(ServerSearch, AsksWhoIsPlayingAndLeavesOutTheAi) {
    const auto server = host({.fill = 4});
    session::ContentStore store;
    session::Session session(net::open_client_transport(std::array{server->address()}),
                             {.server = {server->address()}, .identity = net::key_pair_from_seed(1), .name = "Ada"},
                             store, Clock::now());
    ServerSearch search({.favourites = {to_string(server->address())}});
    SearchResults results;
    ASSERT_TRUE(eventually([&] {
        session.update(Clock::now(), [] { return sim::Input{}; });
        search.update(results);
        if (results.finished) search.ask_for_people(results.servers.at(0).invitation);
        return !results.servers.at(0).people.empty();
    }));
    EXPECT_THAT(results.servers[0].people, testing::ElementsAre("Ada"));
}

TEST(PeopleReply, JoinsALongReplyInAnyOrderAndRefusesACutOne) {
    std::vector<net::A2sPlayer> players(200, {"Somebody\x1b with a long name", 0, 1s});
    players.push_back({"An AI"});
    const net::Bytes whole = net::encode(players);
    std::vector<net::Bytes> parts = net::split_a2s_reply(whole, 1);
    ASSERT_GT(parts.size(), 2U);
    PeopleReply reply;
    for (; parts.size() > 1; parts.pop_back()) EXPECT_FALSE(reply.add(parts.back()));
    EXPECT_EQ(reply.add(parts.front()), std::vector<std::string>(200, "Somebody with a long name"));
    EXPECT_FALSE(PeopleReply().add(net::ByteView(whole).first(whole.size() - 1)));
}

TEST(HostedServer, TellsItsPlayersWhenItGoes) {
    auto server = host({.fill = 2});
    session::ContentStore store;
    session::Session session(net::open_client_transport(std::array{server->address()}),
                             {.server = {server->address()}, .identity = net::key_pair_from_seed(1)}, store,
                             Clock::now());
    const auto play_until = [&](const std::function<bool()>& done) {
        return eventually([&] {
            session.update(Clock::now(), [] { return sim::Input{}; });
            return done();
        });
    };
    ASSERT_TRUE(play_until([&] { return session.state() == session::SessionState::playing; }));
    EXPECT_EQ(server->failure(), std::nullopt);

    const std::jthread leaving([&] { server.reset(); });
    ASSERT_TRUE(play_until([&] { return session.end().has_value(); }));
    EXPECT_EQ(session.end()->why, "the host has left");
}

}  // namespace
}  // namespace farplane::browser
