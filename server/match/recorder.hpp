#pragma once

#include <utility>

#include "server/match/match_observer.hpp"
#include "shared/replay/replay_writer.hpp"

namespace farplane::match {

// Records what any spectator may know of a match: never a team's or a wing's chat, calls, keys or addresses.
class Recorder final : public MatchObserver {
public:
    // Throws BadInput if there is nowhere to write. Add it to a match before the first update.
    explicit Recorder(replay::RecordSettings settings) : writer_(std::move(settings)) {}

    [[nodiscard]] std::optional<replay::ReplayPosition> position() const { return writer_.position(); }

    void on_round_start(const sight::Sight& /*sight*/) override { writer_.begin_round(); }
    void on_tick(const sight::Sight& sight) override { writer_.add_tick(sight); }

    void on_line(const sight::ChatLine& line) override {
        if (sight::is_public(line.channel)) writer_.add_line(line);
    }

    void on_join(const ClientInfo& /*person*/, bool /*resumed*/) override { ++people_; }

    // An empty match runs no ticks, so its last seconds would wait in memory for the next player.
    void on_leave(const ClientInfo& /*person*/, Departure /*how*/, std::string_view /*why*/) override {
        if (--people_ == 0) writer_.flush();
    }

private:
    replay::ReplayWriter writer_;
    int people_ = 0;
};

}  // namespace farplane::match
