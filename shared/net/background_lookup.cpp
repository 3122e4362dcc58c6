#include "shared/net/background_lookup.hpp"

#include <chrono>
#include <system_error>
#include <utility>

#include "shared/system/detached.hpp"

namespace farplane::net {

void BackgroundLookup::start(const HostAndPort& name) {
    if (result_.valid()) return;
    auto lookup = package_job([name] { return resolve(name); });
    result_ = std::move(lookup.outcome);
    if (parse_ip_address(name.host)) return lookup.run();
    try {
        run_detached(std::move(lookup.run));
    } catch (const std::system_error&) {
        // With no thread to be had, the job is destroyed, which `take` sees as one more failed look-up.
        return;
    }
}

std::optional<std::vector<Address>> BackgroundLookup::take() {
    if (!result_.valid() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    try {
        return std::exchange(result_, {}).get();
    } catch (const std::exception&) {
        return std::vector<Address>{};
    }
}

}  // namespace farplane::net
