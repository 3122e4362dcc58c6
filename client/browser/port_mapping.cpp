#include "client/browser/port_mapping.hpp"

#include <fmt/core.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <array>

#include "client/browser/server_browser.hpp"
#include "shared/system/error.hpp"
#include "shared/system/worker.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr int search_milliseconds = 2000;
constexpr int search_hops = 2;
constexpr std::chrono::seconds lease = 1h;  // So that the router forgets a game that crashed.
constexpr int only_permanent_leases = 725;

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

    [[nodiscard]] Ipv4 public_host() const {
        std::array<char, 40> text{};
        UPNP_GetExternalIPAddress(urls_.controlURL, data_.first.servicetype, text.data());
        const auto host = parse_ipv4(text.data());
        if (!host) throw Failure("the router did not give its public address");
        return *host;
    }

    void map(const std::string& port) const {
        int result = map(port, lease);
        if (result == only_permanent_leases) result = map(port, 0s);
        if (result == UPNPCOMMAND_SUCCESS) return;
        const char* name = strupnperror(result);
        throw Failure(fmt::format("the router refused ({} {})", result, name ? name : "error"));
    }

    void unmap(const std::string& port) const {
        UPNP_DeletePortMapping(urls_.controlURL, data_.first.servicetype, port.c_str(), "UDP", nullptr);
    }

private:
    [[nodiscard]] int map(const std::string& port, std::chrono::seconds duration) const {
        return UPNP_AddPortMapping(urls_.controlURL, data_.first.servicetype, port.c_str(), port.c_str(),
                                   own_host_.data(), "Farplane", "UDP", nullptr,
                                   std::to_string(duration.count()).c_str());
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

void PortMapping::keep_mapped(const std::stop_token& stop, std::uint16_t port) {
    std::optional<Router> router;
    bool mapped = false;
    try {
        router.emplace();
        do {
            const Ipv4 host = router->public_host();
            router->map(std::to_string(port));
            mapped = true;
            report({.state = Status::State::mapped, .public_address = {host, port}});
        } while (sleep_unless_stopped(stop, lease / 2));
    } catch (const Failure& error) {
        const auto host = lan_host();
        report({.state = Status::State::failed,
                .problem = fmt::format("{}: forward UDP port {} to {} in the router's settings", error.what(), port,
                                       host ? to_string(*host) : "this machine")});
    }
    if (mapped) router->unmap(std::to_string(port));
}

void PortMapping::report(Status status) {
    const std::scoped_lock lock(mutex_);
    status_ = std::move(status);
}

}  // namespace farplane
