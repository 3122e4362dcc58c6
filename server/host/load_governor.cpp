#include "server/host/load_governor.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace farplane::host {
namespace {

using namespace std::chrono_literals;
using protocol::Shedding;

// Shares of the time that the loop is at work. The second is what it would be with one thread fewer.
constexpr double busy_to_add_a_thread = 0.55;
constexpr double busy_to_keep_a_thread = 0.4;
constexpr Duration time_to_drop_a_thread = 10s;

// The second is what the load would be with one step less shed.
constexpr double load_to_shed = 0.88;
constexpr double load_to_keep_shedding = 0.75;

// By Shedding: about how many times the load grows when that step is taken back.
constexpr std::array growth_without{1.0, 1.1, 1.7, 1.3};

// A step that has to be taken again soon after it was taken back is held for twice as long.
constexpr Duration least_patience = 3s;
constexpr Duration most_patience = 48s;
constexpr Duration soon = 10s;

double share(Duration part, Duration whole) { return std::chrono::duration<double>(part) / whole; }

}  // namespace

void LoadGovernor::record(Time now, const Step& step, const Limits& limits) {
    if (limits.threads) threads_ = *limits.threads;
    if (!window_began_) window_began_ = now;
    if (const Duration length = now - *window_began_; length >= window) {
        // A helper works no longer than the loop's own thread does.
        const double share_of_cores = share(std::exchange(cpu_, {}), length) * threads_ / limits.cores;
        const double busy = share(std::exchange(wall_, {}), length);
        load_ = std::max(busy, share_of_cores);
        window_began_ = now;
        if (limits.threads || !adjust_threads(now, busy, step.ships, limits)) adjust_shedding(now, step.clients);
    }
    wall_ += step.wall;
    cpu_ += step.cpu;
}

// True if it has changed them. Shedding hides some of the need, so none is dropped meanwhile.
bool LoadGovernor::adjust_threads(Time now, double busy, std::size_t ships, const Limits& limits) {
    const int most = static_cast<int>(std::ceil(limits.cores));
    int wanted = threads_;
    if (busy > busy_to_add_a_thread && ships >= fewest_ships_for_threads) {
        wanted = std::min(static_cast<int>(std::ceil(threads_ * std::min(busy, 1.0) / busy_to_add_a_thread)), most);
        threads_last_needed_ = now;
    } else if (threads_ == 1 || shedding_ != Shedding::none ||
               busy * threads_ / (threads_ - 1) > busy_to_keep_a_thread) {
        threads_last_needed_ = now;
    } else if (now - threads_last_needed_ >= time_to_drop_a_thread) {
        wanted = threads_ - 1;
        threads_last_needed_ = now;
    }
    if (std::exchange(threads_, wanted) == wanted) return false;
    log_.info("threads", {{"count", threads_}, {"most", most}});
    return true;
}

// One bad window may be a stall, which shedding would not have helped. Two in a row are not.
void LoadGovernor::adjust_shedding(Time now, std::size_t clients) {
    const bool is_too_high = load_ > load_to_shed && clients >= fewest_clients_to_shed;
    const bool is_still_too_high = std::exchange(was_too_high_, is_too_high) && is_too_high;
    if (is_still_too_high && shedding_ != Shedding::last) {
        const bool eased_too_soon = last_eased_ && now - *std::exchange(last_eased_, std::nullopt) < soon;
        if (shedding_ == Shedding::none && !eased_too_soon) patience_ = least_patience;
        if (eased_too_soon) patience_ = std::min(2 * patience_, most_patience);
        return shed(now, static_cast<Shedding>(index_of(shedding_) + 1), clients);
    }

    const double load_without = load_ * growth_without[index_of(shedding_)];
    if (shedding_ == Shedding::none || (load_without > load_to_keep_shedding && clients >= fewest_clients_to_shed)) {
        shedding_last_needed_ = now;
    } else if (now - shedding_last_needed_ >= patience_) {
        last_eased_ = now;
        shed(now, static_cast<Shedding>(index_of(shedding_) - 1), clients);
    }
}

void LoadGovernor::shed(Time now, Shedding shedding, std::size_t clients) {
    const bool is_more = shedding > std::exchange(shedding_, shedding);
    shedding_last_needed_ = now;
    const std::string_view step = protocol::shedding_names[index_of(shedding)];
    const auto percent = static_cast<int>(std::lround(100 * load_));
    if (is_more) {
        log_.warning("shedding", {{"step", step},
                                  {"load_percent", percent},
                                  {"clients", clients},
                                  {"cure", "give the server more CPU, or lower max_players"}});
    } else if (shedding != Shedding::none) {
        log_.info("shedding_less", {{"step", step}, {"load_percent", percent}, {"clients", clients}});
    } else {
        log_.info("shedding_over", {{"load_percent", percent}, {"clients", clients}});
    }
}

}  // namespace farplane::host
