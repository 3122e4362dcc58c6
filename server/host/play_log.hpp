#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/log/log.hpp"
#include "server/match/match.hpp"

namespace farplane::host {

// Logs what happens in a round's play, for programs to read: kills and objectives.
class PlayLog final : public match::MatchObserver {
public:
    PlayLog(const match::Match& match, const log::Log& log) : match_(match), log_(log) {}

    void on_join(const match::ClientInfo& person, bool resumed) override;
    void on_round_start(const sight::Sight& /*sight*/) override { settled_.clear(); }
    void on_tick(const sight::Sight& sight) override;

private:
    // Empty for what is no ship. An AI has no key.
    struct Pilot {
        std::string_view name;
        std::string_view key;
        std::string_view team;
    };

    [[nodiscard]] Pilot pilot_of(EntityId id) const;
    void log_kill(const sim::Event& kill) const;
    void log_objective(const sim::Event& event, std::string_view what) const;
    void log_settled_objectives(std::span<const sim::Objective> objectives);

    const match::Match& match_;
    const log::Log& log_;
    std::vector<std::string> keys_;          // of the last person to have each ShipId
    std::vector<sim::ObjectiveId> settled_;  // the script's that were done or failed at the last tick, in order
};

}  // namespace farplane::host
