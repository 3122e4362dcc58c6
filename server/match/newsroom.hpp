#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "server/match/letter.hpp"
#include "shared/sight/sight.hpp"

namespace farplane {

// Turns the roster, the round and chat into a few letters a second, each written once for everyone who gets it. Their
// size is capped, so what a client receives does not grow with the number of players.
class Newsroom {
public:
    static constexpr Ticks interval{12};

    struct Dispatch {
        Letter letter;
        std::optional<Team> only_for;
    };

    // Everyone's copy of the roster is reset by the RoundStart itself.
    void start_round(const RoundStatus& status);

    // False if too many lines are waiting. The server's own are always taken.
    bool post(const ChatLine& line);

    // What has changed since the last call. A null `battle` leaves the clients' as it is.
    [[nodiscard]] std::vector<Dispatch> publish(const Roster& roster, const RoundStatus& status,
                                                const std::vector<Cluster>* battle);

    // All that has been published of the roster, for someone who has just come in.
    [[nodiscard]] const std::vector<Letter>& back_issues();
    [[nodiscard]] const RoundStatus& status() const { return status_; }

private:
    void publish_chat(Team audience, std::vector<Dispatch>& dispatches);

    Roster published_;
    RoundStatus status_;
    std::size_t next_row_ = 0;  // where the capped changes go on from
    std::optional<std::vector<Letter>> back_issues_;
    std::array<std::deque<ChatLine>, 3> waiting_lines_;  // by the Team that they are for; none is everyone
};

}  // namespace farplane
