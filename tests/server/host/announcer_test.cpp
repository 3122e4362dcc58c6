#include "server/host/announcing/announcer.hpp"

#include <gmock/gmock.h>

#include <set>

#include "shared/directory/introduced_client.hpp"
#include "shared/net/emulation/memory_network.hpp"
#include "shared/net/sockets/twin_socket.hpp"

namespace farplane::host {
namespace {

using namespace std::chrono_literals;
using namespace directory;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

net::IpAddress ip(std::string_view text) { return net::parse_ip_address(text).value(); }

// Stands for a router: it lets in only what comes from where something has been sent.
struct FilteredSocket final : net::DatagramSocket {
    explicit FilteredSocket(std::unique_ptr<net::DatagramSocket> socket) : inner(std::move(socket)) {}

    std::optional<net::Datagram> receive(Time now) override {
        while (const auto datagram = inner->receive(now)) {
            const net::Address& from = datagram->route.remote;
            if (from.host == blocked_host) continue;
            if (is_open || std::ranges::count(sent, from, &net::Route::remote) > 0) return datagram;
            uninvited.insert(from);
        }
        return std::nullopt;
    }
    void send(const net::Route& route, net::ByteView bytes, Time now) override {
        sent.push_back(route);
        if (route.hop_limit == 0 && route.remote.host != blocked_host) inner->send(route, bytes, now);
    }
    [[nodiscard]] net::Address address() const override { return inner->address(); }

    std::unique_ptr<net::DatagramSocket> inner;
    bool is_open = false;
    net::IpAddress blocked_host;
    std::vector<net::Route> sent;
    std::set<net::Address> uninvited;
};

// A directory for one server, which can be made to fail and to lie.
struct ScriptedDirectory {
    explicit ScriptedDirectory(net::MemoryNetwork& network)
        : main(network.socket({}, host)), second(network.socket({}, host)), prober(network.socket({}, host)) {}

    void step(Time now) {
        while (const auto datagram = second->receive(now)) {
            net::Address seen_as = datagram->route.remote;
            if (sees_varying_ports) ++seen_as.port;
            second->send(datagram->route, encode({decode_packet(datagram->bytes)->nonce, Challenge{0, seen_as}}), now);
        }
        while (const auto datagram = main->receive(now)) {
            ++heard;
            if (is_up) answer({datagram->route.remote, decode_packet(datagram->bytes)->nonce}, *datagram, now);
        }
    }

    struct Party {
        net::Address address;
        std::uint64_t nonce = 0;
    };

    void tell(const Party& party, Message message, Time now) const {
        main->send({party.address}, encode({party.nonce, std::move(message)}), now);
    }

    void answer(const Party& from, const net::Datagram& datagram, Time now) {
        const Message message = decode_packet(datagram.bytes)->message;
        if (std::holds_alternative<Hello>(message)) {
            tell(from, Challenge{1, from.address, keys.public_key, second->address().port}, now);
        } else if (const auto* announce = std::get_if<Announce>(&message)) {
            announces.push_back(*announce);
            if (refusal) return tell(from, Refused{*refusal}, now);
            server = from;
            tell(from, Registered{}, now);
            if (announce->wants_probe) prober->send({from.address}, encode({from.nonce, Probe{}}), now);
        } else if (const auto* introduce = std::get_if<Introduce>(&message)) {
            game = from;
            if (!server) return tell(from, Refused{Refusal::unknown_server}, now);
            tell(*server,
                 Introduction{.client = from.address, .attempt = introduce->attempt, .knocking = introduce->knocking},
                 now);
        } else if (std::holds_alternative<Punched>(message) && game) {
            tell(*game, Introduced{server->address}, now);
        } else if (std::holds_alternative<Withdraw>(message)) {
            server.reset();
        }
    }

    net::IpAddress host = ip("198.51.100.1");
    std::unique_ptr<net::DatagramSocket> main;
    std::unique_ptr<net::DatagramSocket> second;
    std::unique_ptr<net::DatagramSocket> prober;
    net::KeyPair keys = net::key_pair_from_seed(2);
    bool is_up = true;
    bool sees_varying_ports = false;
    std::optional<Refusal> refusal;
    int heard = 0;
    std::vector<Announce> announces;
    std::optional<Party> server;
    std::optional<Party> game;
};

struct Announcing : testing::Test {
    std::unique_ptr<FilteredSocket> make_router() {
        auto socket = std::make_unique<FilteredSocket>(network.socket({}, ip("203.0.113.7")));
        router = socket.get();
        return socket;
    }

    void run(Duration length) {
        for (const Time end = now + length; now < end; now += 25ms) {
            while (port.poll(now)) continue;
            announcer.step(report, now);
            port.flush(now);
            directory.step(now);
            if (!game) continue;
            while (const auto event = game->poll(now)) game_events.push_back(*event);
            game->flush(now);
        }
    }

    // Nothing if the game has got in by then.
    std::optional<net::DisconnectCause> join(Duration wait = 6s) {
        auto socket = std::make_unique<net::TwinSocket>(network.socket({}, game_host), network.socket({}, game_host));
        const net::HostAndPort name{to_string(directory.host), directory.main->address().port};
        game = std::make_unique<IntroducedClient>(std::move(socket), name, keys.public_key, std::nullopt);
        game_events.clear();
        game->connect(std::array{port.address()}, now);
        run(wait);
        const net::TransportEvent first = game_events.at(0);
        return first.kind == net::TransportEvent::Kind::connected ? std::nullopt : std::optional(first.cause);
    }

    [[nodiscard]] Verdict verdict() const { return announcer.reachability().verdict; }

    Time now{1h};
    net::MemoryNetwork network;
    ScriptedDirectory directory{network};
    FilteredSocket* router = nullptr;
    net::EnetServer port{make_router(), 4, std::nullopt};
    net::KeyPair keys = net::key_pair_from_seed(1);
    settings::ServerSettings settings{.directories = {"http://" + to_string(directory.main->address())}};
    std::vector<std::string> logged;
    log::Log log{log::LogFormat::text, [this](std::string line) { logged.push_back(std::move(line)); }};
    Announcer announcer{port, keys, settings, log};
    status::StatusReport report{.info = {.name = "Attic"}, .people = {{.entry = {.name = "Ann"}}}};
    net::IpAddress game_host = ip("192.0.2.9");
    std::unique_ptr<IntroducedClient> game;
    std::vector<net::TransportEvent> game_events;
};

TEST_F(Announcing, SendsNothingUnlessAsked) {
    settings.directories.clear();
    run(1min);
    EXPECT_THAT(router->sent, IsEmpty());
    EXPECT_THAT(logged, IsEmpty());
}

TEST_F(Announcing, RenewsFourTimesAMinuteAndSoonerForNews) {
    run(5s);
    directory.announces.clear();
    run(1min);
    ASSERT_EQ(directory.announces.size(), 4U);
    EXPECT_EQ(directory.announces.back().description->info.name, "Attic");
    EXPECT_EQ(std::ranges::count(directory.announces, true, &Announce::wants_probe), 1);

    directory.announces.clear();
    for (report.info.players = 1; report.info.players <= 100; ++report.info.players) run(100ms);
    EXPECT_EQ(directory.announces.size(), 5U);
}

TEST_F(Announcing, NamesPlayersOnlyIfPublicAndIsListedOnlyIfItAdmitsThem) {
    run(5s);
    EXPECT_THAT(directory.announces.back().description->player_names, ElementsAre("Ann"));
    report.is_private = true;
    run(3s);
    EXPECT_THAT(directory.announces.back().description->player_names, IsEmpty());
    report.draining = true;
    run(3s);
    EXPECT_EQ(directory.announces.back().description, std::nullopt);
    report.draining = false;
    settings.listed = false;
    run(20s);
    EXPECT_EQ(directory.announces.back().description, std::nullopt);
}

TEST_F(Announcing, WithdrawsFromADirectoryThatIsNoLongerSetAndAtTheEnd) {
    run(1s);
    const std::vector<std::string> urls = std::exchange(settings.directories, {});
    run(1s);
    EXPECT_FALSE(directory.server);
    settings.directories = urls;
    run(1s);
    EXPECT_TRUE(directory.server);
    announcer.withdraw(now);
    directory.step(now + 1s);
    EXPECT_FALSE(directory.server);
}

TEST_F(Announcing, SaysOnceThatADirectoryIsSilentAndBacksOffUntilItReturns) {
    directory.is_up = false;
    run(5s);
    EXPECT_THAT(announcer.reachability().summary, HasSubstr("it does not answer"));
    run(55s);
    EXPECT_EQ(directory.heard, 7);  // at 0, 1, 3, 7, 15, 30 and 45 s
    EXPECT_THAT(logged, Contains(HasSubstr("not_registered")).Times(1));
    directory.is_up = true;
    run(20s);
    EXPECT_EQ(verdict(), Verdict::punching);
}

TEST_F(Announcing, ABadUrlKeepsItFromNoOtherDirectory) {
    settings.directories.insert(settings.directories.begin(), "ftp://example.org");
    run(5s);
    EXPECT_THAT(logged, Contains(HasSubstr("not a directory's URL")));
    EXPECT_EQ(announcer.reachability().invitation.directory, settings.directories.back());
}

TEST_F(Announcing, PassesOnARefusal) {
    directory.refusal = Refusal::blocked;
    run(10s);
    EXPECT_THAT(logged, Contains(HasSubstr("has blocked this address")));
    EXPECT_EQ(directory.announces.size(), 1U);
}

TEST_F(Announcing, LearnsWhatItsRouterLetsIn) {
    directory.sees_varying_ports = true;
    EXPECT_EQ(verdict(), Verdict::checking);
    run(3s);
    EXPECT_EQ(verdict(), Verdict::blocked);

    router->is_open = true;
    announcer.set_port_mapping({.address = port.address()});
    run(5s);
    EXPECT_EQ(verdict(), Verdict::open);
    EXPECT_TRUE(directory.announces.back().direct);

    router->is_open = directory.sees_varying_ports = false;
    run(3min);
    EXPECT_EQ(verdict(), Verdict::punching);
}

TEST_F(Announcing, AFleetsServerWaitsForItsAddress) {
    settings.fleet_token = "sixteen bytes or more";
    announcer.set_port_mapping({.asking = true});
    run(10s);
    EXPECT_EQ(directory.heard, 0);
    const net::Address node{ip("203.0.113.80"), 7002};
    announcer.set_port_mapping({.address = node});
    run(1s);
    EXPECT_EQ(directory.announces.at(0).advertised, node);
    EXPECT_TRUE(directory.announces.at(0).token_proof);
}

TEST_F(Announcing, AGameIsPunchedInFromAPortThatTheRouterHasNotRefused) {
    run(3s);
    EXPECT_EQ(join(2s), std::nullopt);
    const net::Address punched = directory.game->address;
    EXPECT_THAT(router->uninvited, Not(Contains(punched)));
    EXPECT_EQ(std::ranges::find(router->sent, punched, &net::Route::remote)->hop_limit, 2);
    run(10s);
    EXPECT_THAT(logged, Not(Contains(HasSubstr("cannot_get_in"))));
}

TEST_F(Announcing, ADirectJoinNeverInvolvesTheDirectory) {
    router->is_open = true;
    run(3s);
    EXPECT_EQ(join(), std::nullopt);
    EXPECT_FALSE(directory.game);
}

TEST_F(Announcing, BothEndsAreToldWhenPunchingFails) {
    run(3s);
    router->blocked_host = game_host;
    EXPECT_EQ(join(7s), net::DisconnectCause::no_way_through);
    EXPECT_THAT(logged, Contains(HasSubstr("between here and 192.0.2.9 let nothing through")));
}

TEST_F(Announcing, AGameTellsAStoppedServerFromASilentDirectory) {
    settings.directories.clear();
    EXPECT_EQ(join(), net::DisconnectCause::not_registered);
    directory.is_up = false;
    EXPECT_EQ(join(), net::DisconnectCause::unreachable);
}

TEST_F(Announcing, ADirectoryThatLiesCanMakeItSendLittleAndNothingInwards) {
    run(3s);
    router->is_open = true;
    router->sent.clear();
    const ScriptedDirectory::Party server = *directory.server;
    for (const char* host : {"127.0.0.1", "192.168.1.1", "169.254.1.1", "224.0.0.1", "255.255.255.255", "ff02::1"}) {
        directory.tell(server, Introduction{.client = {ip(host), 9}}, now);
    }
    directory.tell({server.address, server.nonce + 1}, Introduction{.client = {game_host, 9}}, now);
    directory.tell(server, Challenge{1, server.address, directory.keys.public_key}, now);
    run(1s);
    EXPECT_THAT(router->sent, IsEmpty());

    for (int i = 0; i < 1000; ++i) directory.tell(server, Introduction{.client = {game_host, 9}}, now);
    run(500ms);
    EXPECT_EQ(std::ranges::count(router->sent, net::Address{game_host, 9}, &net::Route::remote),
              HolePuncher::max_punches_per_second);
}

}  // namespace
}  // namespace farplane::host
