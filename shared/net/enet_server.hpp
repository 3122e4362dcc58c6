#pragma once

#include <functional>

#include "shared/net/a2s.hpp"
#include "shared/net/cookie.hpp"
#include "shared/net/enet_transport.hpp"

namespace farplane {

struct AddressLimit {
    int max_connections = 16;
    std::vector<Cidr> trusted;  // Exempt, as loopback is.
    bool private_only = false;  // Nothing from a public address is answered.

    [[nodiscard]] bool hears(Ipv4 client) const;
    [[nodiscard]] bool exempts(Ipv4 client) const;
};

// The game port. Only an address that has proved itself with a cookie gets a slot, or a reply larger than its request.
class EnetServer final : public EnetTransport {
public:
    static constexpr int wanted_socket_buffer_bytes = 4 << 20;
    static constexpr std::size_t query_datagrams_per_step = 64;

    // The datagrams of the reply, which must last until the next call.
    using QueryAnswerer = std::function<std::span<const Bytes>(A2sQuery query)>;

    // Port 0 picks a free one. Throws Failure.
    EnetServer(Address local, std::size_t max_peers);

    PeerId connect(Address server, Time now) override;
    void flush(Time now) override;

    void set_address_limit(AddressLimit limit) { limit_ = std::move(limit); }
    void answer_queries(QueryAnswerer answerer) { answerer_ = std::move(answerer); }

    // What the system granted. Much less than was wanted loses input on a large server.
    [[nodiscard]] int socket_buffer_bytes() const;

private:
    bool screen(Address from, ByteView datagram, Time now) override;
    bool screen_connect(Address from, std::uint32_t cookie, Time now);
    void answer(Address from, const A2sRequest& request, Time now);

    CookieJar cookies_;
    AddressLimit limit_;
    QueryAnswerer answerer_;
    std::size_t query_datagrams_ = 0;
};

}  // namespace farplane
