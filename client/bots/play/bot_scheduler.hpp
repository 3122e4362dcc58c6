#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/bots/play/bot.hpp"

namespace farplane::bots {

// What the bots are doing at one moment.
struct BotStatus {
    std::size_t in_sessions = 0;  // in any state
    std::size_t connecting = 0;
    std::size_t downloading = 0;
    std::size_t playing = 0;   // and meant to be
    std::size_t in_match = 0;  // playing or reconnecting
    std::size_t churning = 0;  // leaving, away or rejoining by their own choice

    // How long it is since any of them had a snapshot. Nothing if none expects one.
    std::optional<Duration> silence;

    std::string server_name;
    std::optional<net::PublicKey> server_key;

    BotStatus& operator+=(const BotStatus& more);
};

// Runs one thread's share of the bots: numbers `first`, `first + stride` and so on. It makes them join and leave as a
// stage's ramp says, and spreads their updates evenly over time, as real players' are.
class BotScheduler {
public:
    using ReadClock = std::function<Time()>;

    BotScheduler(const BotContext& context, const std::vector<const Group*>& assigned, std::size_t first,
                 std::size_t stride, Time start);

    // `count_before` and the stage's count are of all schedulers together.
    void begin_stage(const LoadStage& stage, std::size_t count_before, Time start);

    // Updates the next few bots, and returns when the next few are due.
    Time step(const ReadClock& now);

    // What has been measured since the last call.
    [[nodiscard]] Measurements take_measurements();
    void add_open_waits(Time now);

    [[nodiscard]] BotStatus status() const;

private:
    void prefetch_after(std::size_t index) const;
    void follow_ramp(std::size_t index, Time now);

    std::size_t first_;
    std::size_t stride_;
    std::unique_ptr<BoardReader> board_reader_;  // the bots point to it, and a scheduler may be moved
    std::vector<Bot> bots_;
    std::vector<bool> on_bad_link_;
    LoadStage stage_;
    std::size_t count_before_ = 0;
    Time stage_start_;
    Duration ramp_{};
    std::size_t slot_ = 0;
    Time due_;
    Measurements measured_;
};

}  // namespace farplane::bots
