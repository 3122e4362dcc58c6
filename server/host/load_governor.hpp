#pragma once

#include <cstddef>
#include <optional>

#include "server/log/log.hpp"
#include "shared/protocol/shedding.hpp"
#include "shared/system/clock.hpp"

namespace farplane::host {

// Decides how many threads a match works on and what it sheds, so that it keeps its tick. It reads no clock.
//
// The *load* is the share of the time that the tick loop is at work, or the share of its CPU quota that it uses if that
// is more. As that rises the governor first adds threads, and when it can add no more, sheds a step at a time. It takes
// each step back once the load has been low enough for a while to bear it.
class LoadGovernor {
public:
    static constexpr Duration window = std::chrono::milliseconds(300);  // Each is judged as a whole.

    // With fewer, clients are not what the time goes on, and to send them less would cure nothing.
    static constexpr std::size_t fewest_clients_to_shed = 32;

    // A smaller match is too few tasks to share out.
    static constexpr std::size_t fewest_ships_for_threads = 256;

    struct Limits {
        std::optional<int> threads;  // none for as many as the load needs
        double cores = 1;            // that the process may use
    };

    // One pass of the tick loop.
    struct Step {
        Duration wall{};
        Duration cpu{};  // of the loop's own thread
        std::size_t clients = 0;
        std::size_t ships = 0;
    };

    explicit LoadGovernor(const log::Log& log) : log_(log) {}

    void record(Time now, const Step& step, const Limits& limits);

    [[nodiscard]] int threads() const { return threads_; }
    [[nodiscard]] protocol::Shedding shedding() const { return shedding_; }
    [[nodiscard]] double load() const { return load_; }  // in the last window

private:
    bool adjust_threads(Time now, double busy, std::size_t ships, const Limits& limits);
    void adjust_shedding(Time now, std::size_t clients);
    void shed(Time now, protocol::Shedding shedding, std::size_t clients);

    const log::Log& log_;
    std::optional<Time> window_began_;
    Duration wall_{};
    Duration cpu_{};
    double load_ = 0;

    int threads_ = 1;
    Time threads_last_needed_;

    protocol::Shedding shedding_ = protocol::Shedding::none;
    bool was_too_high_ = false;
    Time shedding_last_needed_;
    std::optional<Time> last_eased_;
    Duration patience_{};  // how long the load must stay low before a step is taken back
};

}  // namespace farplane::host
