#pragma once

#include <deque>
#include <functional>
#include <string>

#include "shared/net/client_transport.hpp"
#include "shared/net/emulation/memory_network.hpp"
#include "shared/net/enet/enet_server.hpp"
#include "shared/net/security/secure_transport.hpp"
#include "shared/net/sockets/host_lookup.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "shared/system/files.hpp"

namespace farplane::net {

using namespace std::chrono_literals;

// A transport, and all that it has reported.
struct End {
    std::unique_ptr<Transport> transport;
    bool frozen = false;
    std::vector<PeerId> joined;
    std::vector<DisconnectCause> endings;
    std::array<std::vector<std::string>, channel_count> heard;

    void send(Channel channel, std::string_view text, PeerId peer = {}) const {
        transport->send(peer, channel, bytes_of(text));
    }
    [[nodiscard]] const std::vector<std::string>& on(Channel channel) const { return heard[index_of(channel)]; }
    [[nodiscard]] std::uint64_t dropped(Drop why) const { return transport->counters().dropped(why); }
    [[nodiscard]] SecureTransport& secure() const { return dynamic_cast<SecureTransport&>(*transport); }

    void step(Time now) {
        if (frozen) return;
        while (const auto event = transport->poll(now)) {
            using enum TransportEvent::Kind;
            if (event->kind == connected) joined.push_back(event->peer);
            if (event->kind == disconnected) endings.push_back(event->cause);
            if (event->kind == received) heard[index_of(event->channel)].emplace_back(chars_of(event->message));
        }
        transport->flush(now);
    }
};

enum class Medium { memory, ipv4, ipv6 };

// A secure server and its clients on one clock. Loopback delivers at once, so real sockets run as fast as memory does.
struct Rig {
    static constexpr Duration step_length = 16ms;

    explicit Rig(Medium chosen, std::size_t max_peers = 4) : medium(chosen) {
        std::unique_ptr<EnetServer> inner;
        if (medium == Medium::memory) {
            inner = network.listen(address, max_peers);
        } else {
            address = {medium == Medium::ipv4 ? loopback_host : ipv6_loopback_host, 0};
            inner = std::make_unique<EnetServer>(std::make_unique<UdpSocket>(address), max_peers, udp_read_budget);
            address = inner->address();
        }
        enet = inner.get();
        server.transport = std::make_unique<SecureTransport>(std::move(inner), key_pair_from_seed(0));
    }

    End& add(std::unique_ptr<Transport> transport) {
        transport->connect({&address, 1}, now);
        return clients.emplace_back(End{std::move(transport)});
    }

    std::unique_ptr<Transport> open(const LinkConditions& link = {}) {
        if (medium == Medium::memory) return network.client(link);
        return open_client_transport({&address, 1}, link, clients.size());
    }

    End& add_secure(const LinkConditions& link = {}) {
        return add(std::make_unique<SecureTransport>(open(link), key_pair_from_seed(clients.size() + 1)));
    }

    End& join(const LinkConditions& link = {}) {
        const std::size_t before = server.joined.size();
        End& client = add_secure(link);
        run_until([&] { return server.joined.size() > before; });
        return client;
    }

    void step() {
        now += step_length;
        for (End& client : clients) client.step(now);
        server.step(now);
    }

    void run(Duration duration) {
        for (const Time end = now + duration; now < end;) step();
    }

    // How long it took, or a minute.
    Duration run_until(const std::function<bool()>& done) {
        const Time start = now;
        while (!done() && now - start < 1min) step();
        return now - start;
    }

    Medium medium;
    Time now{1h};
    MemoryNetwork network{1};
    Address address{loopback_host, default_game_port};
    EnetServer* enet = nullptr;
    End server;
    std::deque<End> clients;
};

}  // namespace farplane::net
