#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "shared/directory/directory_url.hpp"
#include "shared/directory/messages.hpp"
#include "shared/net/enet/cookie.hpp"
#include "shared/system/files.hpp"
#include "tests/support/error_text.hpp"

namespace farplane::directory {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const net::Address somewhere{net::IpAddress::ipv4(0xCB007107), 32000};
const net::KeyPair server_keys = net::key_pair_from_seed(1);
const net::KeyPair directory_keys = net::key_pair_from_seed(2);

Description friday() {
    return {{"Zoë's \"戦場\"", "belt", "teams", "2.0.0", 2, 3, 16, 4, false, 0, 77}, {"Ada", "a\\b"}};
}

TEST(DirectoryPackets, HelloHasItsDocumentedBytes) {
    const std::string expected = std::string(
                                     "\xFF\xFF\xFF\xFF"
                                     "d\x01"
                                     "\x08\x07\x06\x05\x04\x03\x02\x01") +
                                 std::string(57, '\0');
    EXPECT_EQ(chars_of(encode({0x0102030405060708, Hello{}})), expected);
}

TEST(DirectoryPackets, NoAnswerIsLargerThanWhatMightBeForgedToCauseIt) {
    EXPECT_LE(encode({1, Challenge{}}).size(), encode({1, Hello{}}).size());
    EXPECT_LE(encode({1, Punch{}}).size(), encode({1, Introduction{}}).size());
}

TEST(DirectoryPackets, ReadBackAndAreNothingElseOnAGamePort) {
    Announce announce{.cookie = 9, .description = friday(), .advertised = somewhere, .wants_probe = true};
    ASSERT_TRUE(sign(announce, 5, server_keys, directory_keys.public_key, "a token"));
    const std::vector<Message> messages = {Hello{},
                                           Challenge{3, somewhere, directory_keys.public_key, 32200},
                                           announce,
                                           Registered{},
                                           Probe{},
                                           Withdraw{server_keys.public_key},
                                           Introduce{3, server_keys.public_key, 4, true},
                                           Introduction{somewhere, 6, 4, true},
                                           Punch{},
                                           Punched{6},
                                           Introduced{somewhere},
                                           Refused{Refusal::blocked}};
    ASSERT_EQ(messages.size(), std::variant_size_v<Message>);
    for (const Message& message : messages) {
        net::Bytes bytes = encode({5, message});
        EXPECT_EQ(encode(decode_packet(bytes).value()), bytes);
        EXPECT_FALSE(net::decode_cookie_packet(bytes) || net::decode_a2s_request(bytes));
        EXPECT_FALSE(decode_packet(net::ByteView(bytes).first(bytes.size() - 1)));
        bytes.push_back({});
        EXPECT_FALSE(decode_packet(bytes));
    }
    const auto read = std::get<Announce>(decode_packet(encode({5, announce})).value().message);
    EXPECT_EQ(read.description, friday());
    EXPECT_EQ(read.advertised, somewhere);
}

TEST(DirectoryPackets, TheLongestAnnouncementFitsADatagramAndHidesTheToken) {
    const std::string lots(500, 'x');
    const std::string token = "a-secret-of-the-fleet";
    Announce announce{.description = Description{{lots, lots, lots, lots, -1, 1'000'000}, std::vector(100, lots)},
                      .advertised = somewhere};
    ASSERT_TRUE(sign(announce, 5, server_keys, directory_keys.public_key, token));
    EXPECT_LE(encode({5, announce}).size(), net::max_datagram_bytes);
    EXPECT_EQ(announce.description.value().player_names.size(), 12U);

    const net::Bytes bytes = signed_bytes(announce, 5);
    const Proof proof = announce.token_proof.value();
    EXPECT_TRUE(verify(proof, token_proof_key(token, directory_keys.public_key), bytes));
    EXPECT_FALSE(verify(proof, token_proof_key(token, server_keys.public_key), bytes)) << "at another directory";
}

TEST(DirectoryPackets, AreNotSignedForAKeyThatHasNoSecret) {
    Announce announce;
    EXPECT_FALSE(sign(announce, 5, server_keys, net::PublicKey{}));
}

TEST(Listing, ReadsBack) {
    const ListedServer server{
        server_keys.public_key, {somewhere, {net::IpAddress::ipv6({0x2001, 0xDB8}), 1}}, true, friday()};
    const std::string object = to_json(server);
    EXPECT_THAT(object, HasSubstr(R"("name":"Zoë's \"戦場\"","address":"203.0.113.7:32000")"));
    const Listing listing = parse_listing(listing_json(std::array<std::string_view, 2>{object, object}, 9));
    EXPECT_THAT(listing.servers, ElementsAre(server, server));
    EXPECT_EQ(listing.total, 9U);
    EXPECT_TRUE(parse_listing(listing_json({}, 0)).servers.empty());
}

TEST(Listing, SkipsBadEntriesAndCleansTheRest) {
    const std::string key = R"("key":")" + to_string(server_keys.public_key) + '"';
    const Listing listing = parse_listing(
        R"({"later":1,"servers":[7,{},{)" + key + R"(,"addresses":["example.org:1"]},{)" + key +
        R"(,"addresses":["192.0.2.1:5"],"name":"a\u001b\nb","players":-4,"max_players":1000000,"mode":[],)"
        R"("password":true,"player_names":["Ada"]}]})");
    EXPECT_EQ(listing.skipped, 3U);
    ASSERT_EQ(listing.servers.size(), 1U);
    EXPECT_EQ(listing.servers[0].description,
              (Description{{.name = "a b", .max_players = 65535, .has_password = true}}));
}

TEST(Listing, RefusesWhatIsNoListing) {
    for (const char* text : {"", "<html>", "[]", R"({"servers":3})", R"({"servers":[)"}) {
        EXPECT_THAT(error_text([&] { (void)parse_listing(text); }), HasSubstr("not a directory's list")) << text;
    }
    EXPECT_THAT(error_text([] { (void)parse_listing(std::string(1000, '[')); }), HasSubstr("nested"));
    EXPECT_THAT(error_text([] { (void)parse_listing(std::string(2'000'000, ',')); }), HasSubstr("too large"));
}

TEST(DirectoryUrl, LeadsToThePagesAndTheUdpPort) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"example.org", "http://example.org:32100", "example.org:32100"},
        {"example.org:9", "http://example.org:9", "example.org:9"},
        {"http://example.org", "http://example.org", "example.org:32100"},
        {" HTTPS://Example.org/Games/servers.json\n", "https://example.org/Games", "example.org:32100"},
        {"https://example.org:8443/", "https://example.org:8443", "example.org:8443"},
        {"https://example.org/?udp=udp.example.org", "https://example.org", "udp.example.org:32100"},
        {"http://[2001:db8::1]", "http://[2001:db8::1]", "[2001:db8::1]:32100"},
        {"2001:db8::1", "http://[2001:db8::1]:32100", "[2001:db8::1]:32100"}};
    for (const auto& [text, base, udp] : cases) {
        const DirectoryUrl url = parse_directory_url(text);
        EXPECT_EQ(url.base, base);
        EXPECT_EQ(to_string(url.udp), udp);
        EXPECT_EQ(parse_directory_url(to_string(url)), url);
    }
    EXPECT_EQ(parse_directory_url("https://example.org").listing_url(5), "https://example.org/servers.json?limit=5");
}

TEST(DirectoryUrl, RefusesAnythingElse) {
    for (const std::string& text : std::vector<std::string>{
             "", "http://", "file:///etc/passwd", "http://me@example.org", "http://example.org:0", "http://a b",
             "http://example.org?x=1", "http://example.org/\"><", "http://example.org/" + std::string(300, 'a')}) {
        EXPECT_THAT(error_text([&] { (void)parse_directory_url(text); }), HasSubstr("bad directory")) << text;
    }
}

}  // namespace
}  // namespace farplane::directory
