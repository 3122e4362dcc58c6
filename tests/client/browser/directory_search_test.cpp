#include <gmock/gmock.h>

#include <list>

#include "client/browser/directory_source.hpp"
#include "shared/directory/listed_addresses.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "tests/client/browser/listings.hpp"
#include "tests/client/browser/search.hpp"

namespace farplane::browser {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

net::Address address_of(std::string_view host, std::uint16_t port = 32000) {
    return {net::parse_ip_address(host).value(), port};
}

// Servers that need an introduction are not pinged, so these send no datagram.
std::vector<directory::ListedServer> servers_behind_routers(std::uint16_t count) {
    std::vector<directory::ListedServer> servers;
    for (std::uint16_t port = 1; port <= count; ++port) {
        servers.push_back(listed_server({net::loopback_host, port}));
        servers.back().direct = false;
    }
    return servers;
}

TEST(DirectorySearch, ShowsTheFirstServersWhileTheRestAreStillComing) {
    const WebSite site({listing_of(servers_behind_routers(200), 10'000)});
    ServerSearch running({.directories = {site.url("")}});
    SearchResults results;
    ASSERT_TRUE(eventually([&] {
        running.update(results);
        return results.servers.size() == 200;
    }));
    EXPECT_FALSE(results.finished);
    EXPECT_EQ(results.servers[0].state, ServerEntry::State::listed);
    EXPECT_EQ(
        results.servers[0].invitation,
        (net::Invitation{.addresses = {{"127.0.0.1", 1}}, .key = net::PublicKey{{1}}, .directory = site.url("")}));
}

TEST(DirectorySearch, ListsEachServerOfALongListingOnce) {
    WebSite site({listing_of(servers_behind_routers(200), 1500), listing_of(servers_behind_routers(1500))});
    EXPECT_EQ(search({.directories = {site.url("")}}).servers.size(), 1500U);
    EXPECT_THAT(site.request_lines(), ElementsAre(HasSubstr("/servers.json?limit=200 "), HasSubstr("/servers.json ")));
}

TEST(DirectorySearch, ABadDirectoryCostsOneLineAndHidesNoOtherServer) {
    const WebSite good({listing_of(servers_behind_routers(3))});
    const WebSite broken({response("502 Bad Gateway")});
    const WebSite page({ok("<html>")});
    const WebSite sloppy({ok(R"({"servers": [1, {}, {"name": 3}]})")});
    const SearchResults results = search({.directories = {broken.url(""), page.url(""), sloppy.url(""), good.url("")}});
    EXPECT_EQ(results.servers.size(), 3U);
    EXPECT_THAT(results.problems, testing::UnorderedElementsAre(HasSubstr("status 502"), HasSubstr("not a directory"),
                                                                HasSubstr("3 of its servers")));
}

TEST(DirectorySearch, ARedirectIsNotFollowed) {
    WebSite elsewhere({listing_of(servers_behind_routers(1))});
    const WebSite site({redirect(elsewhere.url("/servers.json"))});
    const SearchResults results = search({.directories = {site.url("")}});
    EXPECT_TRUE(results.servers.empty());
    EXPECT_THAT(results.problems, ElementsAre(HasSubstr("the site redirects (give the address")));
}

TEST(DirectorySearch, ADirectServerCanStillBeIntroduced) {
    const ServerEntry entry =
        entry_of(listed_server(address_of("203.0.113.7")), directory::parse_directory_url("https://example.org"));
    EXPECT_EQ(entry.invitation.directory, "https://example.org");
}

TEST(DirectorySearch, ADirectoryCannotAimManyPingsAtOneHost) {
    std::list<net::UdpSocket> ports;
    std::vector<directory::ListedServer> servers;
    for (int i = 0; i < 100; ++i) {
        const net::Address port = ports.emplace_back(net::Address{net::loopback_host, 0}).address();
        for (std::uint8_t key = 1; key <= 2; ++key) servers.push_back(listed_server(port, 0, {{key}}));
    }
    const WebSite site({listing_of(servers)});
    EXPECT_EQ(search({.directories = {site.url("")}}).servers.size(), 200U);
    int datagrams = 0;
    for (net::UdpSocket& port : ports) {
        while (port.receive()) ++datagrams;
    }
    EXPECT_EQ(datagrams, 32 * 3);
}

TEST(DirectorySearch, ADirectoryCannotChangeTheInvitationOfAFavourite) {
    std::vector<directory::ListedServer> servers = servers_behind_routers(2);
    const net::UdpSocket first({net::loopback_host, 0});
    const net::UdpSocket second({net::loopback_host, 0});
    servers[0].addresses = {first.address(), address_of("::1")};
    servers[1].addresses = {second.address()};
    const net::Invitation plain = net::parse_invitation(to_string(first.address()));
    net::Invitation keyed = net::parse_invitation(to_string(second.address()));
    keyed.key = net::PublicKey{{9}};

    const WebSite site({listing_of(servers)});
    const SearchResults results =
        search({.favourites = {saved_name(plain), saved_name(keyed)}, .directories = {site.url("")}});
    ASSERT_EQ(results.servers.size(), 3U);
    EXPECT_EQ(results.servers[0].invitation, plain);
    EXPECT_EQ(results.servers[1].invitation, keyed);
    EXPECT_FALSE(results.servers[2].is_favourite);
}

TEST(PingBudget, EndsAt1024ServersAndAt32InANetwork) {
    PingBudget spread;
    PingBudget one_site;
    int spent = 0;
    int spent_on_one_site = 0;
    for (std::uint16_t i = 0; i < 2000; ++i) {
        spent += spread.spend_on({net::IpAddress::ipv6({0x2001, 0xDB8, i, 0, 0, 0, 0, 1}), 1});
        spent_on_one_site += one_site.spend_on({net::IpAddress::ipv6({0x2001, 0xDB8, 1, i, 0, 0, 0, 1}), 1});
    }
    EXPECT_EQ(spent, 1024);
    EXPECT_EQ(spent_on_one_site, 32);
}

TEST(BelievableAddresses, AreUnicastAndPrivateOnlyFromAPrivateDirectory) {
    const net::Address outside = address_of("203.0.113.7");
    const net::Address inside = address_of("192.168.1.1");
    const std::vector<net::Address> listed{address_of("255.255.255.255"),
                                           address_of("224.0.0.1"),
                                           address_of("ff02::1"),
                                           address_of("0.0.0.0"),
                                           address_of("::"),
                                           address_of("203.0.113.7", 0),
                                           inside,
                                           outside};
    EXPECT_THAT(directory::believable_addresses(listed, false), ElementsAre(outside));
    EXPECT_THAT(directory::believable_addresses(listed, true), ElementsAre(inside, outside));
    EXPECT_FALSE(directory::is_private_directory(directory::parse_directory_url("http://203.0.113.7?udp=127.0.0.1")));
}

}  // namespace
}  // namespace farplane::browser
