#include "client/browser/port_mapping.hpp"

#include <fmt/format.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <array>
#include <memory>
#include <string>

#include "shared/system/error.hpp"
#include "shared/system/worker.hpp"

namespace farplane::browser {
namespace {

constexpr int search_milliseconds = 2000;
constexpr int search_hops = 2;
constexpr int error_only_permanent_leases = 725;

// The first UPnP gateway that answers a multicast search. Every call blocks, and all but unmap() throw Failure.
class Router {
public:
    Router() {
        UPNPDev* devices =
            upnpDiscover(search_milliseconds, nullptr, nullptr, UPNP_LOCAL_PORT_ANY, 0, search_hops, nullptr);
        const int room = static_cast<int>(own_host_.size());
#if MINIUPNPC_API_VERSION >= 18
        const int found = UPNP_GetValidIGD(devices, &urls_, &data_, own_host_.data(), room, nullptr, 0);
        const bool has_no_public_address = found == 2 || found == 3;
#else
        const int found = UPNP_GetValidIGD(devices, &urls_, &data_, own_host_.data(), room);
        const bool has_no_public_address = found == 2;
#endif
        freeUPNPDevlist(devices);
        if (found == 1) return;
        FreeUPNPUrls(&urls_);
        throw Failure(has_no_public_address ? "the router has no public address" : "no router answered UPnP");
    }
    ~Router() { FreeUPNPUrls(&urls_); }
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;

    [[nodiscard]] PortLease::Grant map(std::uint16_t port) const {
        const net::IpAddress host = public_host();
        int result = add_mapping(port, PortLease::length);
        const bool permanent = result == error_only_permanent_leases;
        if (permanent) result = add_mapping(port, std::chrono::seconds::zero());
        if (result != UPNPCOMMAND_SUCCESS) {
            const char* name = strupnperror(result);
            throw Failure(fmt::format("the router refused ({} {})", result, name ? name : "error"));
        }
        return {.public_address = {host, port}, .permanent = permanent};
    }

    void unmap(std::uint16_t port) const {
        UPNP_DeletePortMapping(urls_.controlURL, data_.first.servicetype, std::to_string(port).c_str(), "UDP", nullptr);
    }

private:
    [[nodiscard]] net::IpAddress public_host() const {
        std::array<char, 40> text{};
        UPNP_GetExternalIPAddress(urls_.controlURL, data_.first.servicetype, text.data());
        const auto host = net::parse_ip_address(text.data());
        if (!host) throw Failure("the router did not give its public address");
        return *host;
    }

    [[nodiscard]] int add_mapping(std::uint16_t port, std::chrono::seconds lease) const {
        const std::string number = std::to_string(port);
        return UPNP_AddPortMapping(urls_.controlURL, data_.first.servicetype, number.c_str(), number.c_str(),
                                   own_host_.data(), "Farplane", "UDP", nullptr, std::to_string(lease.count()).c_str());
    }

    UPNPUrls urls_{};
    IGDdatas data_{};
    std::array<char, 64> own_host_{};
};

}  // namespace

PortMapping::PortMapping(std::uint16_t port)
    : thread_([this, port](const std::stop_token& stop) { keep_mapped(stop, port); }) {}

PortMapping::Status PortMapping::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

// Each request searches for the router anew, since one that has restarted may listen on another port.
void PortMapping::keep_mapped(const std::stop_token& stop, std::uint16_t port) {
    PortLease lease;
    std::unique_ptr<Router> granting_router;
    do {
        try {
            auto router = std::make_unique<Router>();
            lease.granted(router->map(port), Clock::now());
            granting_router = std::move(router);
        } catch (const Failure& error) {
            lease.request_failed(error.what(), Clock::now());
        }
        publish(lease.status());
    } while (sleep_unless_stopped(stop, lease.next_request() - Clock::now()));

    // Once the lease has run out, the port may be forwarded to someone else.
    if (lease.status().state == Status::State::mapped) granting_router->unmap(port);
}

void PortMapping::publish(const Status& status) {
    const std::scoped_lock lock(mutex_);
    status_ = status;
}

}  // namespace farplane::browser
