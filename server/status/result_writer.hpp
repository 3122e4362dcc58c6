#pragma once

#include "server/log/log.hpp"
#include "server/match/match.hpp"
#include "shared/system/worker.hpp"

namespace farplane::status {

// Writes a JSON file for each round that got past its warm-up, finished or not, unless nobody stayed to play it.
class ResultWriter final : public match::MatchObserver {
public:
    ResultWriter(std::filesystem::path folder, const match::Match& match, Worker& disk, const log::Log& log)
        : folder_(std::move(folder)), match_(match), disk_(disk), log_(log) {}

    void on_round_start(const sight::Sight& sight) override;
    void on_round_end(const sight::Sight& sight) override;

private:
    std::filesystem::path folder_;
    const match::Match& match_;
    Worker& disk_;
    const log::Log& log_;
    log::WallTime began_;
    Tick first_tick_;
    int written_ = 0;
};

}  // namespace farplane::status
