#pragma once

#include "server/log/log.hpp"
#include "server/match/match_observer.hpp"

namespace farplane::host {

// Logs who comes and goes, what they say, and each round.
class MatchLog final : public match::MatchObserver {
public:
    explicit MatchLog(const log::Log& log) : log_(log) {}

    void on_refusal(const match::ClientInfo& person, protocol::Refusal refusal, std::string_view why) override;
    void on_join(const match::ClientInfo& person, bool resumed) override;
    void on_leave(const match::ClientInfo& person, match::Departure how, std::string_view why) override;
    void on_line(const sight::ChatLine& line) override;
    void on_script_message(std::string_view text, bool is_error) override;
    void on_round_start(const sight::Sight& sight) override;
    void on_round_end(const sight::Sight& sight) override;

private:
    const log::Log& log_;
};

}  // namespace farplane::host
