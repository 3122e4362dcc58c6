// The floor under any ENet server: it moves a game's datagrams with the same loop, and does nothing with them.
// Usage: bench_scale server|clients PORT PEERS MESSAGE_BYTES SECONDS. The server prints its port, which may be 0.

#include <enet/enet.h>
#include <fmt/format.h>

#include <memory>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "shared/system/clock.hpp"
#include "shared/system/error.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;
using Host = std::unique_ptr<ENetHost, decltype(&enet_host_destroy)>;

constexpr Duration tick = 16'666'667ns;

Host open_host(const ENetAddress* address, std::size_t peers) {
    Host host(enet_host_create(address, peers, 1, 0, 0), enet_host_destroy);
    if (!host) throw Failure("cannot open a socket");
    host->mtu = 1200;
    return host;
}

void drain(ENetHost& host) {
    ENetEvent event;
    while (enet_host_service(&host, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
        if (event.type != ENET_EVENT_TYPE_CONNECT) continue;
        enet_peer_throttle_configure(event.peer, 5000, 32, 0);
        enet_peer_ping_interval(event.peer, 750 + event.peer->incomingPeerID % 750U);
    }
}

void send(ENetPeer& peer, std::span<const std::byte> message) {
    if (peer.state != ENET_PEER_STATE_CONNECTED) return;
    enet_peer_send(&peer, 0, enet_packet_create(message.data(), message.size(), ENET_PACKET_FLAG_UNSEQUENCED));
}

void serve(const ENetAddress& address, std::size_t peers, std::span<const std::byte> message, Time end) {
    const Host host = open_host(&address, peers);
    for (const auto buffer : {ENET_SOCKOPT_RCVBUF, ENET_SOCKOPT_SNDBUF})
        enet_socket_set_option(host->socket, buffer, 4 << 20);
    fmt::print("{}\n", host->address.port);
    std::fflush(stdout);
    std::size_t half = 0;
    for (Time next = Clock::now(); next < end; std::this_thread::sleep_until(next += tick), half ^= 1) {
        drain(*host);
        for (std::size_t i = half; i < peers; i += 2) send(host->peers[i], message);
        enet_host_flush(host.get());
    }
    if (host->connectedPeers != peers)
        throw Failure(fmt::format("only {} peers stayed connected", host->connectedPeers));
}

// Each in turn, 30 times a second, as the bots do.
void connect_clients(const ENetAddress& server, std::size_t peers, std::span<const std::byte> message, Time end) {
    std::vector<Host> hosts;
    hosts.reserve(peers);
    for (std::size_t i = 0; i < peers; ++i)
        enet_host_connect(hosts.emplace_back(open_host(nullptr, 1)).get(), &server, 1, 0);

    constexpr int groups = 16;
    std::size_t group = 0;
    for (Time next = Clock::now(); next < end; std::this_thread::sleep_until(next += 2 * tick / groups)) {
        for (std::size_t i = group++ % groups; i < peers; i += groups) {
            drain(*hosts[i]);
            send(*hosts[i]->peers, message);
            enet_host_flush(hosts[i].get());
        }
    }
}

ExitCode run(const std::vector<std::string>& words) {
    enet_initialize();
    ENetAddress address{.port = static_cast<enet_uint16>(std::stoi(words.at(1)))};
    enet_address_set_host_ip(&address, "127.0.0.1");
    const std::vector<std::byte> message(std::stoul(words.at(3)));
    const Time end = Clock::now() + std::chrono::seconds(std::stoi(words.at(4)));
    (words[0] == "server" ? serve : connect_clients)(address, std::stoul(words[2]), message, end);
    return ExitCode::done;
}

}  // namespace
}  // namespace farplane

int main(int argc, char** argv) {
    return farplane::run_program("bench_scale", [&] { return farplane::run({argv + 1, argv + argc}); });
}
