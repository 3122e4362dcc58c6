#pragma once

#include "server/log/log.hpp"
#include "server/match/match.hpp"
#include "shared/system/worker.hpp"

namespace farplane {

// Writes a JSON file for each round that got past its warm-up, finished or not, unless nobody stayed to play it.
class ResultWriter final : public MatchObserver {
public:
    ResultWriter(std::filesystem::path folder, const Match& match, Worker& disk, const Log& log)
        : folder_(std::move(folder)), match_(match), disk_(disk), log_(log) {}

    void on_round_start(const Sight& sight) override;
    void on_round_end(const Sight& sight) override;

private:
    std::filesystem::path folder_;
    const Match& match_;
    Worker& disk_;
    const Log& log_;
    WallTime began_;
    Tick first_tick_;
    int written_ = 0;
};

}  // namespace farplane
