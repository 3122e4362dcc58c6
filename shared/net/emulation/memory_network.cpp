#include "shared/net/emulation/memory_network.hpp"

#include <numeric>
#include <unordered_map>
#include <utility>

#include "shared/net/emulation/delay_line.hpp"

namespace farplane::net {
namespace {

constexpr std::uint32_t first_client_host = 0x0A000001;
constexpr std::uint16_t first_client_port = 49152;

// A client's link to the rest of the network. A server has none: it is on the network itself.
struct AccessLink {
    LinkModel up;
    LinkModel down;
};

struct AddressHash {
    std::size_t operator()(const Address& address) const {
        const auto mix = [](std::size_t hash, std::uint8_t byte) { return hash * 257 + byte; };
        return std::accumulate(address.host.bytes.begin(), address.host.bytes.end(), std::size_t{address.port}, mix);
    }
};

}  // namespace

struct MemoryNetwork::Ports {
    std::unordered_map<Address, MemorySocket*, AddressHash> bound;
};

class MemorySocket final : public DatagramSocket {
public:
    MemorySocket(std::shared_ptr<MemoryNetwork::Ports> ports, const Address& address,
                 const std::optional<AccessLink>& link)
        : ports_(std::move(ports)), address_(address), link_(link) {
        bind_free_port();
    }

    ~MemorySocket() override { ports_->bound.erase(address_); }

    std::optional<Datagram> receive(Time now) override { return inbox_.take(now); }

    void send(const Route& route, ByteView bytes, Time now) override {
        const auto found = ports_->bound.find(route.remote);
        if (found == ports_->bound.end()) return;
        MemorySocket& receiver = *found->second;
        LinkModel& link = link_ ? link_->up : receiver.link_.value().down;
        receiver.inbox_.send_over(link, {{address_, route.remote.host}, bytes}, now);
    }

    [[nodiscard]] Address address() const override { return address_; }

    void set_link(const LinkConditions& conditions) {
        link_->up.set_conditions(conditions);
        link_->down.set_conditions(conditions);
    }

    void change_port() {
        ports_->bound.erase(address_);
        ++address_.port;
        inbox_.clear();
        bind_free_port();
    }

private:
    void bind_free_port() {
        while (!ports_->bound.try_emplace(address_, this).second) ++address_.port;
    }

    std::shared_ptr<MemoryNetwork::Ports> ports_;
    Address address_;
    std::optional<AccessLink> link_;
    DelayLine inbox_;
};

MemoryClient::MemoryClient(std::unique_ptr<MemorySocket> socket, std::uint32_t seed)
    : EnetClient(std::move(socket), seed, std::nullopt) {}

void MemoryClient::set_link(const LinkConditions& conditions) {
    static_cast<MemorySocket&>(socket()).set_link(conditions);
}
void MemoryClient::change_port() { static_cast<MemorySocket&>(socket()).change_port(); }

MemoryNetwork::MemoryNetwork(std::uint64_t seed) : ports_(std::make_shared<Ports>()), random_(seed) {}

std::unique_ptr<EnetServer> MemoryNetwork::listen(const Address& address, std::size_t max_peers) {
    return std::make_unique<EnetServer>(std::make_unique<MemorySocket>(ports_, address, std::nullopt), max_peers,
                                        std::nullopt);
}

std::unique_ptr<MemoryClient> MemoryNetwork::client(const LinkConditions& link, const IpAddress& host) {
    std::unique_ptr<MemorySocket> socket = client_socket(link, host);
    return std::make_unique<MemoryClient>(std::move(socket), static_cast<std::uint32_t>(random_.next()));
}

std::unique_ptr<DatagramSocket> MemoryNetwork::socket(const LinkConditions& link, const IpAddress& host) {
    return client_socket(link, host);
}

std::unique_ptr<MemorySocket> MemoryNetwork::client_socket(const LinkConditions& link, const IpAddress& host) {
    const IpAddress own_host = IpAddress::ipv4(first_client_host + clients_++);
    const Address address{host == any_host ? own_host : host, first_client_port};
    return std::make_unique<MemorySocket>(ports_, address, AccessLink{{link, random_.next()}, {link, random_.next()}});
}

}  // namespace farplane::net
