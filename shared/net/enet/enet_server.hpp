#pragma once

#include <functional>

#include "shared/net/a2s.hpp"
#include "shared/net/enet/cookie.hpp"
#include "shared/net/enet/enet_transport.hpp"

namespace farplane::net {

struct AddressLimit {
    int max_connections = 16;   // From one client_range.
    std::vector<Cidr> trusted;  // Exempt, as loopback is.
    bool private_only = false;  // Nothing from a public address is answered.

    [[nodiscard]] bool hears(const IpAddress& client) const { return !private_only || client.is_private(); }
    [[nodiscard]] bool exempts(const IpAddress& client) const;
};

// The game port. Only an address that has proved itself with a cookie gets a slot, or a reply larger than its request.
class EnetServer final : public EnetTransport {
public:
    static constexpr std::size_t query_datagrams_per_step = 64;

    // The datagrams of the reply, which must last until the next call.
    using QueryAnswerer = std::function<std::span<const Bytes>(A2sQuery query)>;

    // Is shown each datagram from a stranger that is neither ENet's nor a query. True if it was meant for the listener.
    using Listener = std::function<bool(const Datagram& datagram, Time now)>;

    EnetServer(std::unique_ptr<DatagramSocket> socket, std::size_t max_peers, std::optional<Duration> read_budget);

    PeerId connect(std::span<const Address> server, Time now) override;
    void flush(Time now) override;

    void set_address_limit(AddressLimit limit) { limit_ = std::move(limit); }
    void answer_queries(QueryAnswerer answerer) { answerer_ = std::move(answerer); }

    // For another protocol that must use the game's own port, as a directory's does to get through a NAT.
    void set_listener(Listener listener) { listener_ = std::move(listener); }
    using EnetTransport::send_raw;

private:
    void screen(const Datagram& datagram, Time now) override;
    void screen_connect(const Datagram& request, std::uint32_t cookie, Time now);
    void answer(const Route& route, const A2sRequest& request, Time now);

    CookieJar cookies_;
    AddressLimit limit_;
    QueryAnswerer answerer_;
    Listener listener_;
    std::size_t query_datagrams_ = 0;
};

}  // namespace farplane::net
