// peers-probe COUNT SECONDS: that many encrypted clients, each on a socket of its own and half of them on IPv6, connect
// to one port. Each then sends a message a second, which the server echoes. Fails if one drops or goes unanswered.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <thread>

#include "shared/config/parse_number.hpp"
#include "shared/net/client_transport.hpp"
#include "shared/net/enet/enet_server.hpp"
#include "shared/net/security/secure_transport.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

// Few enough that their datagrams fit in the system's default socket buffer.
constexpr std::size_t clients_per_step = 32;

struct Client {
    Client(const net::Address& server, std::uint64_t number)
        : transport(net::open_client_transport({&server, 1}), net::key_pair_from_seed(number)) {
        transport.connect({&server, 1}, Clock::now());
    }

    void step(Time now) {
        while (const std::optional<net::TransportEvent> event = transport.poll(now)) {
            if (event->kind == net::TransportEvent::Kind::disconnected)
                throw Failure(std::string(describe(event->cause)));
            if (event->kind == net::TransportEvent::Kind::connected) next_message = now;
            if (event->kind == net::TransportEvent::Kind::received) last_echo = now;
        }
        if (now >= next_message) {
            next_message = now + 1s;
            transport.send({}, net::Channel::control, bytes_of("still here"));
        }
        transport.flush(now);
    }

    net::SecureTransport transport;
    Time next_message = Time::max();
    Time last_echo;
};

// Returns how many have connected in this step.
std::size_t serve(net::SecureTransport& server, Time now) {
    std::size_t connected = 0;
    while (const std::optional<net::TransportEvent> event = server.poll(now)) {
        if (event->kind == net::TransportEvent::Kind::disconnected) throw Failure("the server lost a peer");
        if (event->kind == net::TransportEvent::Kind::connected) ++connected;
        if (event->kind == net::TransportEvent::Kind::received)
            server.send(event->peer, event->channel, event->message);
    }
    server.flush(now);
    return connected;
}

void run(std::size_t count, Duration stay) {
    auto socket = std::make_unique<net::UdpSocket>(net::Address{net::any_host, 0});
    socket->track_local_addresses();
    const std::uint16_t port = socket->address().port;
    net::SecureTransport server(std::make_unique<net::EnetServer>(std::move(socket), count, net::udp_read_budget),
                                net::random_key_pair());

    const Time began = Clock::now();
    std::optional<Time> all_in;
    std::deque<Client> clients;
    for (std::size_t connected = 0, next = 0; !all_in || Clock::now() < *all_in + stay;) {
        if (clients.size() < count) {
            clients.emplace_back(
                net::Address{clients.size() % 2 == 0 ? net::loopback_host : net::ipv6_loopback_host, port},
                clients.size());
        }
        for (std::size_t i = 0; i < clients_per_step; ++i) {
            next = (next + 1) % clients.size();
            clients[next].step(Clock::now());
        }
        connected += serve(server, Clock::now());
        if (connected == count && !all_in) all_in = Clock::now();
        if (all_in) std::this_thread::sleep_for(1ms);
    }

    const Time oldest_echo = std::ranges::min_element(clients, {}, &Client::last_echo)->last_echo;
    if (Clock::now() - oldest_echo > 5s) throw Failure("a client was no longer answered");
    fmt::print("{} peers connected to one port in {} ms, and all stayed.\n", count, (*all_in - began) / 1ms);
}

}  // namespace
}  // namespace farplane

int main(int argc, char** argv) {
    using namespace farplane;
    return run_program("peers-probe", [&] {
        const auto count = argc == 3 ? config::parse_number<std::size_t>(argv[1], 1, 32'000) : std::nullopt;
        const auto seconds = argc == 3 ? config::parse_number(argv[2], 1, 3600) : std::nullopt;
        if (!count || !seconds) throw BadInput("give a count and a number of seconds");
        run(*count, std::chrono::seconds(*seconds));
        return ExitCode::done;
    });
}
