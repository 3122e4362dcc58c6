#pragma once

#include <algorithm>
#include <map>

#include "shared/net/address.hpp"
#include "shared/system/clock.hpp"

namespace farplane::directory {

// Allows each range of addresses `burst` requests at once, and `per_second` after that. It remembers a range only until
// its allowance is whole again, so its size follows the rate of requests and not the number of clients ever seen.
class ClientRateLimit {
public:
    ClientRateLimit(int per_second, int burst)
        : interval_(Duration(std::chrono::seconds(1)) / per_second), window_(burst * interval_) {}

    [[nodiscard]] bool allow(const net::Cidr& range, Time now) {
        forget_idle_clients(now);
        Time& whole_at = whole_at_.try_emplace(range, now).first->second;
        const Time after_this = std::max(whole_at, now) + interval_;
        if (after_this - now > window_) return false;
        whole_at = after_this;
        return true;
    }

private:
    void forget_idle_clients(Time now) {
        if (now < next_sweep_) return;
        next_sweep_ = now + std::chrono::seconds(1);
        std::erase_if(whole_at_, [now](const auto& client) { return client.second <= now; });
    }

    Duration interval_;
    Duration window_;
    std::map<net::Cidr, Time> whole_at_;
    Time next_sweep_ = Time::min();
};

}  // namespace farplane::directory
