#pragma once

#include "server/log/log.hpp"
#include "server/match/match_observer.hpp"

namespace farplane {

// Logs who comes and goes, what they say, and each round.
class MatchLog final : public MatchObserver {
public:
    explicit MatchLog(const Log& log) : log_(log) {}

    void on_refusal(const ClientInfo& person, Refusal refusal, std::string_view why) override;
    void on_join(const ClientInfo& person, bool resumed) override;
    void on_leave(const ClientInfo& person, Departure how, std::string_view why) override;
    void on_line(const ChatLine& line) override;
    void on_round_start(const Sight& sight) override;
    void on_round_end(const Sight& sight) override;

private:
    const Log& log_;
};

}  // namespace farplane
