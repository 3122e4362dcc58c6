#pragma once

#include <enet/enet.h>

#include <deque>
#include <functional>
#include <string>

#include "shared/net/client_transport.hpp"
#include "shared/net/enet_server.hpp"
#include "shared/net/memory_network.hpp"
#include "shared/net/secure_transport.hpp"
#include "shared/system/files.hpp"

namespace farplane {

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

enum class Medium { memory, enet };

// A secure server and its clients on one clock. ENet's clock is set from it, and loopback delivers at once, so real
// sockets run as fast as memory does.
struct Rig {
    static constexpr Duration step_length = 16ms;

    explicit Rig(Medium chosen, std::size_t max_peers = 4) : medium(chosen) {
        std::unique_ptr<Transport> inner;
        if (medium == Medium::enet) {
            auto real = std::make_unique<EnetServer>(Address{loopback_host, 0}, max_peers);
            enet = real.get();
            address = real->address();
            inner = std::move(real);
        } else {
            inner = network.listen(address, max_peers);
        }
        server.transport = std::make_unique<SecureTransport>(std::move(inner), key_pair_from_seed(0));
    }

    End& add(std::unique_ptr<Transport> transport) {
        transport->connect(address, now);
        return clients.emplace_back(End{std::move(transport)});
    }

    std::unique_ptr<Transport> open(const LinkConditions& link = {}) {
        if (medium == Medium::enet) return open_client_transport(address, link, clients.size());
        return network.client(link);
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
        enet_time_set(static_cast<enet_uint32>(now.time_since_epoch() / 1ms));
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

}  // namespace farplane
