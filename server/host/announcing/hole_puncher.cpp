#include "server/host/announcing/hole_puncher.hpp"

#include <algorithm>

#include "shared/directory/named_address.hpp"

namespace farplane::host {
namespace {

// Far enough to pass this network's router, and too short to reach the game's. A Linux NAT that hears from a stranger
// keeps that pair of ports for 30 s, and would send the game's own datagrams from another.
constexpr std::uint8_t first_punch_hop_limit = 2;

}  // namespace

bool HolePuncher::punch(const directory::Introduction& introduction, const net::IpAddress& directory, Time now) {
    if (now - second_began_ >= std::chrono::seconds(1)) {
        second_began_ = now;
        punches_this_second_ = 0;
    }
    if (punches_this_second_ == max_punches_per_second) return false;
    if (!directory::may_send_to(introduction.client, directory)) return false;
    ++punches_this_second_;

    net::Route route{introduction.client};
    if (!introduction.knocking) route.hop_limit = first_punch_hop_limit;
    port_.send_raw(route, encode(directory::Packet{introduction.attempt, directory::Punch{}}), now);

    const bool is_new = std::ranges::count(attempts_, introduction.attempt, &Attempt::id) == 0;
    if (is_new && attempts_.size() < max_attempts) {
        const bool has_arrived = std::ranges::count(recent_arrivals_, introduction.attempt) > 0;
        attempts_.push_back({introduction.attempt, introduction.client, now + arrival_timeout, has_arrived});
    }
    return true;
}

void HolePuncher::note_arrival(std::uint32_t attempt) {
    const auto found = std::ranges::find(attempts_, attempt, &Attempt::id);
    if (found != attempts_.end()) found->has_arrived = true;
    recent_arrivals_[arrivals_++ % recent_arrivals_.size()] = attempt;
}

std::vector<net::Address> HolePuncher::take_failures(Time now) {
    std::vector<net::Address> failures;
    for (const Attempt& attempt : attempts_) {
        if (now >= attempt.deadline && !attempt.has_arrived) failures.push_back(attempt.client);
    }
    std::erase_if(attempts_, [now](const Attempt& attempt) { return now >= attempt.deadline; });
    return failures;
}

}  // namespace farplane::host
