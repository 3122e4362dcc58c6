#include "server/directory/directory.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <deque>

#include "shared/net/emulation/memory_network.hpp"
#include "shared/system/files.hpp"
#include "tests/support/error_text.hpp"

namespace farplane::directory {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view token = "the token of the fleet";

net::IpAddress host_of(std::string_view text) { return net::parse_ip_address(text).value(); }

// A server or a game.
struct Peer {
    std::unique_ptr<net::DatagramSocket> socket;
    net::KeyPair keys = net::random_key_pair();
    std::uint64_t nonce = net::secure_random();
    net::Address last_sender;

    [[nodiscard]] net::Address address() const { return socket->address(); }
};

Announce listed(std::string name = "Friday", int players = 0) {
    return {.description = Description{.info = {.name = std::move(name), .players = players}}};
}

class DirectoryTest : public testing::Test {
protected:
    DirectoryTest() { start({}); }

    void start(const RegistryLimits& limits) {
        directory.emplace(DirectorySockets{*main, *second, *probe}, DirectorySettings{limits, std::string(token)});
    }

    Peer& peer(std::string_view host) { return peers.emplace_back(Peer{network.socket({}, host_of(host))}); }

    void send(const Peer& from, Message message) {
        from.socket->send({main->address()}, encode({from.nonce, std::move(message)}), now);
        directory->step(now);
    }

    std::optional<Message> receive(Peer& at) const {
        const auto datagram = at.socket->receive(now);
        if (!datagram) return std::nullopt;
        at.last_sender = datagram->route.remote;
        Packet packet = decode_packet(datagram->bytes).value();
        EXPECT_EQ(packet.nonce, at.nonce);
        return std::move(packet.message);
    }

    template <typename Kind>
    Kind expect(Peer& at) const {
        return std::get<Kind>(receive(at).value());
    }

    Challenge greet(Peer& from) {
        send(from, Hello{});
        return expect<Challenge>(from);
    }

    Announce signed_by(Peer& server, Announce announce, std::string_view fleet_token = {}) {
        const Challenge challenge = greet(server);
        announce.cookie = challenge.cookie;
        EXPECT_TRUE(sign(announce, server.nonce, server.keys, challenge.directory_key, fleet_token));
        return announce;
    }

    // "registered", the name of a refusal, or "silence".
    std::string outcome(Peer& from, Message request) {
        send(from, std::move(request));
        const std::optional<Message> answer = receive(from);
        if (!answer) return "silence";
        if (std::holds_alternative<Registered>(*answer)) return "registered";
        return std::string(refusal_names.at(index_of(std::get<Refused>(*answer).why)));
    }

    std::string announce(Peer& server, Announce what = listed(), std::string_view fleet_token = {}) {
        return outcome(server, signed_by(server, std::move(what), fleet_token));
    }

    std::string introduce(Peer& game, const Peer& server) {
        return outcome(game, Introduce{greet(game).cookie, server.keys.public_key, 7, true});
    }

    void pass(Duration time) {
        now += time;
        directory->step(now);
    }

    std::vector<ListedServer> listing() { return parse_listing(directory->report(now).catalog->json(100)).servers; }

    Time now = Time() + 1h;
    net::MemoryNetwork network;
    std::unique_ptr<net::DatagramSocket> main = network.socket({}, host_of("198.51.100.1"));
    std::unique_ptr<net::DatagramSocket> second = network.socket({}, host_of("198.51.100.1"));
    std::unique_ptr<net::DatagramSocket> probe = network.socket({}, host_of("198.51.100.1"));
    std::optional<Directory> directory;
    std::deque<Peer> peers;
};

TEST_F(DirectoryTest, ListsServersAtTheirProvenAddressesBusiestFirst) {
    Peer& quiet = peer("192.0.2.1");
    Peer& busy = peer("192.0.2.2");
    EXPECT_EQ(greet(quiet).seen_as, quiet.address());
    EXPECT_EQ(directory->report(now).registered, 0U);
    EXPECT_EQ(announce(quiet, listed("Quiet", 1)), "registered");
    EXPECT_EQ(announce(busy, listed("Busy", 5)), "registered");
    EXPECT_THAT(
        listing(),
        ElementsAre(ListedServer{busy.keys.public_key, {busy.address()}, false, {{.name = "Busy", .players = 5}}},
                    ListedServer{quiet.keys.public_key, {quiet.address()}, false, {{.name = "Quiet", .players = 1}}}));

    EXPECT_EQ(announce(quiet, listed("Filling", 9)), "registered");
    EXPECT_EQ(listing().at(0).description.info.name, "Filling");
}

TEST_F(DirectoryTest, IgnoresACookieOfAnotherAddressOrOfLongAgo) {
    Peer& server = peer("192.0.2.1");
    Peer& other = peer("192.0.2.2");
    other.nonce = server.nonce;
    const Announce genuine = signed_by(server, listed());
    EXPECT_EQ(outcome(other, genuine), "silence");
    pass(20s);
    EXPECT_EQ(outcome(server, genuine), "silence");
    EXPECT_EQ(directory->report(now).registered, 0U);
}

TEST_F(DirectoryTest, RefusesAKeyThatIsNotProvenAndATextThatWasChanged) {
    Peer& server = peer("192.0.2.1");
    Announce borrowed = signed_by(server, listed());
    borrowed.key = net::random_key_pair().public_key;
    EXPECT_EQ(outcome(server, borrowed), "bad_key_proof");
    borrowed.key = {};
    EXPECT_EQ(outcome(server, borrowed), "bad_key_proof");
    EXPECT_THAT(listing(), IsEmpty());

    EXPECT_EQ(announce(server), "registered");
    Announce changed = signed_by(server, listed());
    changed.description.value().info.name = "Changed";
    EXPECT_EQ(outcome(server, changed), "bad_key_proof");
}

TEST_F(DirectoryTest, CleansWhatAServerDidNotAndNamesNobodyBehindAPassword) {
    Peer& server = peer("192.0.2.1");
    const Challenge challenge = greet(server);
    Announce raw{challenge.cookie, server.keys.public_key,
                 Description{{.name = "a\n\x1B\xFF", .has_password = true}, {"Ada"}}};
    raw.key_proof =
        prove(shared_proof_key(server.keys, challenge.directory_key).value(), signed_bytes(raw, server.nonce));
    EXPECT_EQ(outcome(server, raw), "registered");
    const auto catalog = directory->report(now).catalog;
    EXPECT_EQ(catalog->plain_list(1), "192.0.2.1:49152 # a \uFFFD\n");
    EXPECT_THAT(catalog->json(1), testing::Not(testing::HasSubstr("Ada")));
}

TEST_F(DirectoryTest, AServerLastsFiftySecondsFromItsLastAnnouncement) {
    Peer& server = peer("192.0.2.1");
    EXPECT_EQ(announce(server), "registered");
    pass(45s);
    EXPECT_EQ(announce(server), "registered");
    pass(49s);
    EXPECT_EQ(listing().size(), 1U);
    pass(1s);
    EXPECT_THAT(listing(), IsEmpty());
    EXPECT_EQ(directory->report(now).registered, 0U);
}

TEST_F(DirectoryTest, OnlyTheServerCanWithdraw) {
    Peer& server = peer("192.0.2.1");
    Peer& neighbour = peer("192.0.2.1");
    neighbour.nonce = server.nonce;
    EXPECT_EQ(announce(server), "registered");
    const Withdraw withdraw{server.keys.public_key};
    send(neighbour, withdraw);
    ++server.nonce;
    send(server, withdraw);
    EXPECT_EQ(listing().size(), 1U);
    --server.nonce;
    send(server, withdraw);
    EXPECT_THAT(listing(), IsEmpty());
}

TEST_F(DirectoryTest, ARestartLosesNothingThatTheNextAnnouncementDoesNotRestore) {
    Peer& server = peer("192.0.2.1");
    EXPECT_EQ(announce(server), "registered");
    const auto before = listing();
    start({});
    EXPECT_EQ(announce(server), "registered");
    EXPECT_EQ(listing(), before);
}

TEST_F(DirectoryTest, ADualStackServerIsOneEntryWithItsDirectAddressFirst) {
    Peer& four = peer("192.0.2.1");
    Peer& six = peer("2001:db8::1");
    six.keys = four.keys;
    EXPECT_EQ(announce(four), "registered");
    EXPECT_EQ(announce(six), "registered");
    ASSERT_EQ(listing().size(), 1U);
    EXPECT_THAT(listing()[0].addresses, ElementsAre(four.address(), six.address()));

    pass(30s);
    Announce reached = listed();
    reached.direct = true;
    EXPECT_EQ(announce(six, reached), "registered");
    EXPECT_THAT(listing().at(0).addresses, ElementsAre(six.address(), four.address()));
    EXPECT_TRUE(listing().at(0).direct);
    pass(30s);
    EXPECT_THAT(listing().at(0).addresses, ElementsAre(six.address()));
}

TEST_F(DirectoryTest, AKeyBelongsToOneServerUntilItLapses) {
    Peer& first = peer("192.0.2.1");
    Peer& new_port = peer("192.0.2.1");
    Peer& new_host = peer("192.0.2.2");
    new_port.keys = new_host.keys = first.keys;
    EXPECT_EQ(announce(first), "registered");
    ++first.nonce;
    EXPECT_EQ(announce(first), "registered") << "a restart";
    EXPECT_EQ(announce(new_port), "key_in_use") << "a second server on the machine";
    new_port.nonce = new_host.nonce = first.nonce;
    EXPECT_EQ(announce(new_port), "registered") << "a NAT has changed the port";
    EXPECT_EQ(announce(new_host), "key_in_use");
    EXPECT_THAT(listing().at(0).addresses, ElementsAre(new_port.address()));
    pass(50s);
    EXPECT_EQ(announce(new_host), "registered");
}

TEST_F(DirectoryTest, ANewKeyAtTheSameAddressReplacesTheOld) {
    Peer& server = peer("192.0.2.1");
    EXPECT_EQ(announce(server), "registered");
    server.keys = net::random_key_pair();
    EXPECT_EQ(announce(server), "registered");
    ASSERT_EQ(listing().size(), 1U);
    EXPECT_EQ(listing()[0].key, server.keys.public_key);
}

TEST_F(DirectoryTest, LimitsServersForEachAddressEachNetworkAndInAll) {
    start({.max_servers = 10, .max_per_address = 1});
    Peer& first = peer("2001:db8::1");
    EXPECT_EQ(announce(first), "registered");
    EXPECT_EQ(announce(peer("2001:db8::2")), "address_limit");
    for (int subnet = 1; subnet < 8; ++subnet) {
        EXPECT_EQ(announce(peer("2001:db8:0:" + std::to_string(subnet) + "::1")), "registered");
    }
    EXPECT_EQ(announce(peer("2001:db8:0:8::1")), "address_limit");
    EXPECT_EQ(announce(peer("192.0.2.1")), "registered");
    EXPECT_EQ(announce(peer("192.0.2.2")), "registered");
    EXPECT_EQ(announce(peer("192.0.2.3")), "full");
    EXPECT_EQ(announce(first), "registered") << "a renewal needs no room";

    send(first, Withdraw{first.keys.public_key});
    EXPECT_EQ(announce(peer("2001:db8::2")), "registered");
}

TEST_F(DirectoryTest, LimitsTheRateOfEachAddress) {
    start({.max_per_address = 1});
    Peer& server = peer("192.0.2.1");
    for (int i = 0; i < 4; ++i) EXPECT_EQ(announce(server), "registered");
    EXPECT_EQ(announce(server), "silence");
    EXPECT_EQ(announce(peer("192.0.2.2")), "registered");
    pass(1s);
    EXPECT_EQ(announce(server), "registered");

    Peer& game = peer("203.0.113.1");
    for (int i = 0; i < 150; ++i) introduce(game, server);
    int introductions = 0;
    while (receive(server)) ++introductions;
    EXPECT_EQ(introductions, 100);
}

TEST_F(DirectoryTest, ManyAddressesInOneNetworkShareALimitOnIntroductions) {
    Peer& server = peer("2001:db8::1");
    ASSERT_EQ(announce(server), "registered");
    int introductions = 0;
    for (int subnet = 1; subnet <= 10; ++subnet) {
        Peer& game = peer("2001:db8:1:" + std::to_string(subnet) + "::1");
        for (int i = 0; i < 100; ++i) introduce(game, server);
        while (receive(server)) ++introductions;
    }
    EXPECT_EQ(introductions, 800);
    introduce(peer("2001:db8:2::1"), server);
    EXPECT_TRUE(receive(server));
}

TEST_F(DirectoryTest, ProbesOnlyTheAnnouncerFromAPortOfItsOwn) {
    Peer& server = peer("192.0.2.1");
    EXPECT_EQ(announce(server), "registered");
    EXPECT_FALSE(receive(server));
    EXPECT_EQ(announce(server, {.wants_probe = true}), "registered");
    expect<Probe>(server);
    EXPECT_EQ(server.last_sender, probe->address());
}

TEST_F(DirectoryTest, TheSecondPortOnlyTellsAnAddress) {
    Peer& server = peer("192.0.2.1");
    const net::Route to_second{{main->address().host, greet(server).second_port}};
    server.socket->send(to_second, encode({server.nonce, signed_by(server, listed())}), now);
    server.socket->send(to_second, encode({server.nonce, Hello{}}), now);
    directory->step(now);
    EXPECT_EQ(expect<Challenge>(server).seen_as, server.address());
    EXPECT_EQ(server.last_sender, second->address());
    EXPECT_THAT(listing(), IsEmpty());
}

TEST_F(DirectoryTest, AnotherAddressNeedsTheFleetToken) {
    Peer& pod = peer("10.0.0.1");
    Peer& node = peer("203.0.113.9");
    node.nonce = pod.nonce;
    Announce elsewhere = listed();
    elsewhere.advertised = node.address();
    elsewhere.wants_probe = true;
    EXPECT_EQ(announce(pod, elsewhere), "bad_token");
    EXPECT_EQ(announce(pod, elsewhere, "not the token of the fleet"), "bad_token");
    EXPECT_FALSE(receive(node));
    EXPECT_THAT(listing(), IsEmpty());

    EXPECT_EQ(announce(pod, elsewhere, token), "registered");
    EXPECT_THAT(listing().at(0).addresses, ElementsAre(node.address()));
    expect<Probe>(node);

    directory.emplace(DirectorySockets{*main, *second, *probe}, DirectorySettings{});
    EXPECT_EQ(announce(pod, elsewhere, token), "bad_token");
}

TEST_F(DirectoryTest, AFleetBehindOneAddressIsNotLimited) {
    start({.max_per_address = 1});
    for (int i = 0; i < 20; ++i) EXPECT_EQ(announce(peer("192.0.2.1"), listed(), token), "registered");
    EXPECT_EQ(listing().size(), 20U);
}

TEST_F(DirectoryTest, IntroducesAGameToAnUnlistedServerOnceThatHasPunched) {
    Peer& server = peer("192.0.2.1");
    Peer& game = peer("203.0.113.1");
    Peer& stranger = peer("203.0.113.2");
    EXPECT_EQ(introduce(game, server), "unknown_server");
    EXPECT_EQ(announce(server), "registered");
    EXPECT_EQ(announce(server, {}), "registered");
    EXPECT_THAT(listing(), IsEmpty());

    EXPECT_EQ(introduce(game, server), "silence");
    const auto introduction = expect<Introduction>(server);
    EXPECT_EQ(introduction.client, game.address());
    EXPECT_TRUE(introduction.attempt == 7 && introduction.knocking);
    send(stranger, Punched{introduction.ticket});
    EXPECT_FALSE(receive(game));

    for (int i = 0; i < 3; ++i) send(server, Punched{introduction.ticket});
    EXPECT_EQ(expect<Introduced>(game).server, server.address());
    EXPECT_FALSE(receive(game)) << "a ticket works once";
}

TEST_F(DirectoryTest, NoServerHearsOfAnAddressThatIsNotProven) {
    Peer& server = peer("192.0.2.1");
    EXPECT_EQ(announce(server), "registered");
    const Introduce forged{greet(peer("203.0.113.1")).cookie, server.keys.public_key};
    EXPECT_EQ(outcome(peer("203.0.113.2"), forged), "silence");
    EXPECT_FALSE(receive(server));
}

TEST_F(DirectoryTest, AnswersNeitherAnswersNorNoise) {
    Peer& sender = peer("192.0.2.1");
    for (const Message& answer : std::vector<Message>{Challenge{}, Registered{}, Introduction{}, Refused{}}) {
        EXPECT_EQ(outcome(sender, answer), "silence");
    }
    sender.socket->send({main->address()}, bytes_of("noise"), now);
    directory->step(now);
    EXPECT_FALSE(receive(sender));
    EXPECT_THAT(directory->report(now).counters.ignored, ElementsAre(1, 0, 0, 4));
}

TEST_F(DirectoryTest, ABlockListEndsAndRefusesWhatItCovers) {
    Peer& by_range = peer("192.0.2.77");
    Peer& by_subnet = peer("2001:db8::2");
    Peer& by_key = peer("203.0.113.1");
    Peer& innocent = peer("203.0.113.2");
    for (Peer& server : peers) EXPECT_EQ(announce(server), "registered");

    const std::string text =
        "# Spam\r\n192.0.2.0/24  # again\r\n\r\n 2001:DB8::1\r\n" + to_string(by_key.keys.public_key);
    directory->set_block_list(parse_block_list(text, "blocked.txt"));
    ASSERT_EQ(listing().size(), 1U);
    for (Peer* server : {&by_range, &by_subnet, &by_key}) EXPECT_EQ(announce(*server), "blocked");
    EXPECT_EQ(announce(innocent), "registered");
    EXPECT_EQ(introduce(by_range, innocent), "blocked");
}

TEST(BlockList, KeepsTheFamiliesApartAndNamesABadLine) {
    EXPECT_FALSE(parse_block_list("::/0", "f").holds(host_of("192.0.2.1")));
    EXPECT_TRUE(parse_block_list("192.0.2.1", "f").holds(host_of("64:ff9b::192.0.2.1")));
    EXPECT_THAT(error_text([] { (void)parse_block_list("::1\nexample.org\n", "blocked.txt"); }),
                testing::StartsWith("blocked.txt:2: \"example.org\" is not"));
}

}  // namespace
}  // namespace farplane::directory
