#pragma once

#include <utility>

#include "server/match/match_observer.hpp"
#include "shared/replay/replay_writer.hpp"

namespace farplane {

// Records what any spectator may know of a match: never team chat, keys or addresses.
class Recorder final : public MatchObserver {
public:
    // Throws BadInput if there is nowhere to write. Add it to a match before the first update.
    explicit Recorder(RecordSettings settings) : writer_(std::move(settings)) {}

    void on_round_start(const Sight& /*sight*/) override { writer_.begin_round(); }
    void on_tick(const Sight& sight) override { writer_.add_tick(sight); }

    void on_line(const ChatLine& line) override {
        if (line.channel != ChatChannel::team) writer_.add_line(line);
    }

private:
    ReplayWriter writer_;
};

}  // namespace farplane
