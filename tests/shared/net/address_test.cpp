#include "shared/net/address.hpp"

#include <gtest/gtest.h>

#include "shared/net/enet/enet_server.hpp"
#include "shared/net/security/password_gate.hpp"
#include "shared/system/error.hpp"

namespace farplane::net {
namespace {

IpAddress host(std::string_view text) { return parse_ip_address(text).value(); }
std::string as_understood(std::string_view typed) { return to_string(parse_host_and_port(typed)); }

TEST(Address, ReadsWhatPeopleType) {
    EXPECT_EQ(as_understood(" Play.Example.ORG:27000\r\n"), "play.example.org:27000");
    EXPECT_EQ(as_understood("192.168.1.20"), "192.168.1.20:32000");
    EXPECT_EQ(as_understood("[::1]:5"), "[::1]:5");
    EXPECT_EQ(as_understood("[2001:DB8:0:0::7]"), "[2001:db8::7]:32000");
    EXPECT_EQ(as_understood("2001:db8::7:5"), "[2001:db8::7:5]:32000");
    EXPECT_EQ(as_understood("[::ffff:192.0.2.7]:5"), "192.0.2.7:5");
    EXPECT_EQ(as_understood("[fe80::1%lo]:5"), "[fe80::1%lo]:5");
    for (const char* bad :
         {"",        ":1",     "a:",        "a:0",       "a:65536",     "a:-1",    "a b",
          "udp://a", "10.1",   "1.2.3.256", "1.2.3.4.5", "010.0.0.1",   "[::1",    "::1]",
          "[::1]5",  "[::1]:", "[]",        "[a]:5",     "[1.2.3.4]:5", "1::2::3", "2001:db8::1%lo"}) {
        EXPECT_THROW((void)parse_host_and_port(bad), BadInput) << bad;
    }
}

TEST(Address, ResolvesANumberToItselfAndAWildcardToThisMachine) {
    const auto resolved = [](std::string_view typed) { return resolve(parse_host_and_port(typed)); };
    EXPECT_EQ(resolved("192.168.1.20"), (std::vector<Address>{{IpAddress::ipv4(0xC0A80114), 32000}}));
    EXPECT_EQ(resolved("[2001:db8::7]:1"),
              (std::vector<Address>{{IpAddress::ipv6({0x2001, 0xDB8, 0, 0, 0, 0, 0, 7}), 1}}));
    EXPECT_EQ(resolved("0.0.0.0:1"), (std::vector<Address>{{loopback_host, 1}}));
    EXPECT_EQ(resolved("[::]:1"), (std::vector<Address>{{loopback_host, 1}}));
}

TEST(Address, OnAnInterfaceThatHasGoneIsReadButCannotBeReached) {
    EXPECT_EQ(as_understood("[fe80::1%gone0]:5"), "[fe80::1%gone0]:5");
    EXPECT_THROW((void)resolve(parse_host_and_port("[fe80::1%gone0]:5")), Failure);
}

TEST(Address, TheFamiliesOfANameTakeTurns) {
    EXPECT_EQ(interleave_families({host("::2"), host("::3"), host("::4"), host("1.0.0.1"), host("1.0.0.2")}),
              (std::vector{host("::2"), host("1.0.0.1"), host("::3"), host("1.0.0.2"), host("::4")}));
}

TEST(Cidr, CoversItsOwnHostsOnly) {
    const Cidr range = parse_cidr("172.17.5.9/12");
    EXPECT_EQ(to_string(range), "172.16.0.0/12");
    EXPECT_TRUE(range.contains(host("172.31.255.255")));
    EXPECT_FALSE(range.contains(host("172.32.0.0")));
    EXPECT_FALSE(parse_cidr("127.0.0.2").contains(loopback_host));

    EXPECT_EQ(to_string(parse_cidr("2001:db8:ffff::1/33")), "2001:db8:8000::/33");
    EXPECT_TRUE(parse_cidr("2001:db8::/32").contains(host("2001:db8:1::2")));
    EXPECT_FALSE(parse_cidr("2001:db8::/32").contains(host("2001:db9::")));
    for (const char* bad : {"", "1.2.3.4/", "1.2.3.4/33", "host/8", "::/129"})
        EXPECT_THROW((void)parse_cidr(bad), BadInput);
}

TEST(Cidr, HoldsOneFamily) {
    EXPECT_TRUE(parse_cidr("0.0.0.0/0").contains(loopback_host));
    EXPECT_FALSE(parse_cidr("0.0.0.0/0").contains(ipv6_loopback_host));
    EXPECT_FALSE(parse_cidr("::/0").contains(loopback_host));
}

TEST(ClientRange, IsASlash64OrAnIpv4AddressHoweverThatArrives) {
    const auto range_of = [](std::string_view text) { return to_string(client_range(host(text))); };
    EXPECT_EQ(range_of("2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::/64");
    EXPECT_EQ(range_of("fe80::1%1"), "fe80::1");
    for (const char* form : {"192.0.2.7", "::ffff:192.0.2.7", "64:ff9b::c000:207"}) {
        EXPECT_EQ(range_of(form), "192.0.2.7");
        EXPECT_TRUE(parse_cidr("192.0.2.0/24").contains(host(form)));
    }
}

TEST(ClientRange, IsWhatAPasswordLocksOut) {
    PasswordGate gate("secret");
    for (const char* last : {"1", "2", "3", "4", "5"})
        (void)gate.check(host(std::string("2001:db8::") + last), "guess", {});
    EXPECT_EQ(gate.check(host("2001:db8::6"), "secret", {}), PasswordGate::Verdict::locked_out);
    EXPECT_EQ(gate.check(host("2001:db8:0:1::1"), "secret", {}), PasswordGate::Verdict::accepted);
}

TEST(AddressLimit, APrivateGameHearsNoPublicAddress) {
    const AddressLimit limit{.private_only = true};
    for (const char* near : {"127.0.0.1", "10.9.8.7", "172.31.255.255", "192.168.1.2", "169.254.3.4", "100.101.1.1",
                             "::1", "fe80::1", "fd12::1"}) {
        EXPECT_TRUE(limit.hears(host(near))) << near;
    }
    for (const char* far : {"192.0.2.7", "172.32.0.0", "100.128.0.0", "11.0.0.0", "2001:db8::1", "::ffff:192.0.2.7",
                            "64:ff9b::c000:207", "::a00:1"}) {
        EXPECT_FALSE(limit.hears(host(far))) << far;
        EXPECT_TRUE(AddressLimit{}.hears(host(far))) << far;
    }
}

}  // namespace
}  // namespace farplane::net
