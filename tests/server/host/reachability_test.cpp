#include "server/host/reachability.hpp"

#include <gmock/gmock.h>

namespace farplane::host {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

net::Address at(std::string_view text) { return net::resolve(net::parse_host_and_port(text)).front(); }

struct HomeNetwork : testing::Test {
    void seen(std::vector<Sighting> sightings) {
        around.directories = {{.url = "https://example.org", .sightings = std::move(sightings)}};
    }
    [[nodiscard]] Verdict verdict() const { return assess(around).verdict; }
    [[nodiscard]] std::string summary() const { return assess(around).summary; }
    [[nodiscard]] std::vector<std::string> addresses() const {
        std::vector<std::string> texts;
        for (const net::HostAndPort& name : assess(around).invitation.addresses) texts.push_back(to_string(name));
        return texts;
    }

    Surroundings around{.port = 32000, .own_hosts = {at("192.168.1.5").host, at("2001:db8::5").host}};
};

TEST_F(HomeNetwork, AGameForThisNetworkGivesAwayNothingElse) {
    around.private_only = true;
    seen({{at("203.0.113.7:32000")}});
    EXPECT_EQ(summary(), "Players on this network join at 192.168.1.5:32000.");
    EXPECT_THAT(addresses(), ElementsAre("192.168.1.5:32000"));
    EXPECT_EQ(assess(around).invitation.directory, "");
}

TEST_F(HomeNetwork, NothingIsPromisedThatNobodyOutsideHasTried) {
    EXPECT_EQ(verdict(), Verdict::unverified);
    EXPECT_THAT(summary(), HasSubstr("forward UDP port 32000 to 192.168.1.5"));
    around.mapping.asking = true;
    EXPECT_EQ(verdict(), Verdict::checking);
    around.mapping = {.address = at("203.0.113.7:32005")};
    seen({{.seen_as = at("192.168.1.5:32000"), .direct = true}});
    EXPECT_EQ(verdict(), Verdict::unverified);
    EXPECT_THAT(summary(), HasSubstr("at 203.0.113.7:32005, but that is untested"));
}

TEST_F(HomeNetwork, AnInvitationHasEveryWayInWithThePrivateOneLast) {
    around.public_address = {"example.net", 0};
    seen({{at("203.0.113.7:40000")}, {at("[2001:db8::5]:32000")}});
    EXPECT_EQ(verdict(), Verdict::punching);
    EXPECT_THAT(addresses(), ElementsAre("example.net:32000", "203.0.113.7:40000", "203.0.113.7:32000",
                                         "[2001:db8::5]:32000", "192.168.1.5:32000"));
    EXPECT_EQ(assess(around).invitation.directory, "https://example.org");
}

TEST_F(HomeNetwork, AHardNatIsNamedWithWhatStillWorksAndItsCure) {
    seen({{.seen_as = at("203.0.113.7:40000"), .port_varies = true}, {at("[2001:db8::5]:32000")}});
    around.mapping.asking = true;
    EXPECT_EQ(verdict(), Verdict::blocked);
    EXPECT_THAT(summary(), HasSubstr("Players without IPv6 cannot get in: the router defeats hole punching"));
    around.mapping = {.address = at("100.64.0.9:32000")};
    EXPECT_THAT(summary(), HasSubstr("a second NAT"));
    around.mapping.address = at("203.0.113.7:32000");
    EXPECT_EQ(verdict(), Verdict::unverified);
}

TEST_F(HomeNetwork, ADirectoryOnTheSameMachineTestsNoFirewall) {
    const net::Address own = at("203.0.113.7:32000");
    around.own_hosts = {own.host};
    seen({{.seen_as = own, .direct = true, .seen_by = own.host}});
    EXPECT_EQ(verdict(), Verdict::unverified);
    EXPECT_THAT(addresses(), ElementsAre("203.0.113.7:32000"));
}

TEST_F(HomeNetwork, AnOpenIpv6PortSaysNothingOfIpv4) {
    seen({{.seen_as = at("[2001:db8::5]:32000"), .direct = true}});
    EXPECT_EQ(verdict(), Verdict::open);
    EXPECT_THAT(summary(), HasSubstr("Players with IPv6"));
}

}  // namespace
}  // namespace farplane::host
