#include "shared/net/client_transport.hpp"

#include "shared/net/enet_client.hpp"
#include "shared/net/link_relay.hpp"

namespace farplane {
namespace {

class RelayedClient final : public EnetClient {
public:
    RelayedClient(Ipv4 local, const LinkConditions& link, std::uint64_t seed)
        : EnetClient(loopback_host), relay_(local, link, seed) {}

    PeerId connect(Address server, Time now) override {
        server_ = server;
        return EnetClient::connect(relay_.join(address(), server), now);
    }

    std::optional<TransportEvent> poll(Time now) override {
        if (!polling_) relay_.step(now);
        const auto event = EnetClient::poll(now);
        polling_ = event.has_value();
        return event;
    }

    void flush(Time now) override {
        EnetClient::flush(now);
        relay_.step(now);
    }

    [[nodiscard]] PeerFacts facts(PeerId peer) const override {
        PeerFacts facts = EnetClient::facts(peer);
        facts.address = server_;
        return facts;
    }

private:
    LinkRelay relay_;
    Address server_;
    bool polling_ = false;
};

}  // namespace

std::unique_ptr<Transport> open_client_transport(Address server, const LinkConditions& link, std::uint64_t seed) {
    const Ipv4 local = server.host.is_loopback() ? loopback_host : any_host;
    if (link == LinkConditions{}) return std::make_unique<EnetClient>(local);
    return std::make_unique<RelayedClient>(local, link, seed);
}

}  // namespace farplane
