#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "shared/net/address.hpp"
#include "shared/system/clock.hpp"

namespace farplane::browser {

struct PortMappingStatus {
    enum class State : std::uint8_t { asking, mapped, failed };

    State state = State::asking;
    net::Address public_address;  // once mapped
    std::string problem;          // once failed
};

// A router forwards a port for a limited time, the lease, so that it forgets a game that has crashed. This class
// follows the router's answers, and says whether the port is forwarded and when to ask again.
class PortLease {
public:
    static constexpr std::chrono::seconds length = std::chrono::hours(1);
    static constexpr std::chrono::seconds retry_interval = std::chrono::minutes(1);

    // What a router has agreed to. Some routers grant only permanent leases.
    struct Grant {
        net::Address public_address;
        bool permanent = false;
    };

    void granted(const Grant& grant, Time now);

    // A lease that has not run out is still good, so a failed renewal changes the status only after that.
    void request_failed(std::string problem, Time now);

    [[nodiscard]] const PortMappingStatus& status() const { return status_; }
    [[nodiscard]] Time next_request() const { return next_request_; }

private:
    PortMappingStatus status_;
    Time expires_ = Time::min();
    Time next_request_;
};

}  // namespace farplane::browser
