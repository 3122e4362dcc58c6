#pragma once

#include "shared/net/enet_transport.hpp"

namespace farplane {

// Fetches a cookie, then connects with it. Hears nobody but its server.
class EnetClient : public EnetTransport {
public:
    explicit EnetClient(Ipv4 local);

    PeerId connect(Address server, Time now) override;
    [[nodiscard]] std::optional<TransportEvent> poll(Time now) override;
    void flush(Time now) override;
    void drop(PeerId peer) override;

private:
    enum class Stage { idle, fetching_cookie, presenting_cookie };

    bool screen(Address from, ByteView datagram, Time now) override;

    Stage stage_ = Stage::idle;
    Address server_;
    std::uint32_t nonce_ = 0;
    std::uint32_t cookie_ = 0;
    Time next_request_;
};

}  // namespace farplane
