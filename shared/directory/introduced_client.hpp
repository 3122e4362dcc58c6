#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "shared/directory/messages.hpp"
#include "shared/net/background_lookup.hpp"
#include "shared/net/emulation/link_model.hpp"
#include "shared/net/enet/enet_client.hpp"
#include "shared/net/invitation.hpp"

namespace farplane::directory {

// The game's half of hole punching. If none of a server's addresses answers, it asks a directory for an introduction,
// and enters the address that it is given into the same race.
//
// The introduction uses the spare port of a TwinSocket. The direct attempt has reached the server's NAT uninvited by
// then, and a NAT that remembers it would give the server's punch to that port another source port.
class IntroducedClient final : public net::EnetClient {
public:
    // So a directory hears nothing of a join that needs no help, and has no way to divert one.
    static constexpr Duration direct_head_start = std::chrono::milliseconds(750);
    static constexpr Duration ask_interval = std::chrono::milliseconds(250);
    static constexpr std::size_t max_directory_addresses = 4;

    IntroducedClient(std::unique_ptr<net::DatagramSocket> twin_socket, net::HostAndPort directory,
                     const net::PublicKey& server, std::optional<Duration> read_budget);

    net::PeerId connect(std::span<const net::Address> server, Time now) override;
    [[nodiscard]] std::optional<net::TransportEvent> poll(Time now) override;
    void flush(Time now) override;

private:
    // One of the directory's addresses, and how far the exchange with it has got.
    struct Introducer {
        net::Address address;
        std::uint64_t nonce = 0;
        std::optional<std::uint32_t> cookie;
        bool has_introduced = false;
        bool knows_server = true;
    };

    void screen(const net::Datagram& datagram, Time now) override;
    void ask_directory(Time now);
    void ask(const Introducer& introducer, Time now);
    void hear(Introducer& introducer, const Message& message, Time now);
    [[nodiscard]] net::DisconnectCause why_unreachable() const;

    net::HostAndPort directory_;
    net::PublicKey server_;
    net::BackgroundLookup lookup_;
    bool has_looked_up_ = false;
    std::vector<Introducer> introducers_;
    Time next_request_;
};

// A transport for joining the server of this invitation, whose names have given `addresses`. With a key and a directory
// it is an IntroducedClient. The rest is as for net::open_client_transport.
[[nodiscard]] std::unique_ptr<net::Transport> open_transport(const net::Invitation& invitation,
                                                             std::span<const net::Address> addresses,
                                                             const net::LinkConditions& link = {},
                                                             std::uint64_t seed = 0);

}  // namespace farplane::directory
