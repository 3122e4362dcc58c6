#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "server/arranged/match_files.hpp"
#include "server/arranged/ready_check.hpp"
#include "server/arranged/team_pauses.hpp"

namespace farplane::arranged {

// Runs arranged matches on a server, one at a time: their rounds in order, each with a ready check, and the result.
// The Match itself keeps the teams and the spectators in their places, by the plan's Arrangement.
class Organiser final : public match::MatchObserver {
public:
    // Adds itself to the match's observers, and takes up the match that was under way when the server last stopped.
    // The settings must have a data_dir.
    Organiser(match::Match& match, const settings::ServerSettings& settings, const log::Log& log);
    Organiser(const Organiser&) = delete;
    Organiser& operator=(const Organiser&) = delete;

    // Comes before each update of the match.
    void step(Time now, log::WallTime wall_now);

    // These throw BadInput. `begin` cuts the present round short.
    void begin(const std::filesystem::path& file);
    void cancel();
    void forfeit(Team loser);

    // "Final: Comets 1, Owls 0. Round 2 of 3: capture in belt". Throws BadInput if there is no match.
    [[nodiscard]] std::string describe() const;

    // Null except during a round's play.
    [[nodiscard]] TeamPauses* team_pauses() { return pauses_ ? &*pauses_ : nullptr; }

    [[nodiscard]] std::optional<replay::ReplayPosition> replay_position() const;
    [[nodiscard]] std::filesystem::path result_file() const { return files_.result_file(result_.id); }
    [[nodiscard]] MatchFiles& files() { return files_; }

    void on_join(const match::ClientInfo& person, bool resumed) override;
    void on_leave(const match::ClientInfo& person, match::Departure how, std::string_view why) override;
    void on_line(const sight::ChatLine& line) override;
    void on_round_start(const sight::Sight& sight) override;
    void on_tick(const sight::Sight& sight) override;
    void on_round_end(const sight::Sight& sight) override;

private:
    void take_up_unfinished();
    void take_over(MatchPlan plan, MatchResult result);
    bool queue_next_round();
    void play_next_round();
    void run_warm_up();
    void begin_play();
    void count_round(const sight::Sight& sight);
    void finish(MatchEnding ending, Team winner);
    [[nodiscard]] bool has_shown_the_end() const;
    void hand_back();
    void require_match_under_way() const;
    [[nodiscard]] bool is_under_way() const { return plan_ && result_.ending == MatchEnding::none; }
    [[nodiscard]] std::string score() const;

    match::Match& match_;
    const settings::ServerSettings& settings_;
    const log::Log& log_;
    MatchFiles files_;
    bool has_unusable_file_ = false;

    std::optional<MatchPlan> plan_;  // From the start of a match until the spectators have seen its end.
    MatchResult result_;
    bool needs_next_round_ = false;  // The last that was begun has been counted.
    Time finished_at_;

    // Of the present round.
    std::optional<ReadyCheck> ready_check_;  // During its warm-up.
    std::optional<TeamPauses> pauses_;       // During its play.
    std::unique_ptr<replay::ReplayWriter> replay_;
    log::WallTime play_began_;

    Time now_;
    log::WallTime wall_now_;
};

}  // namespace farplane::arranged
