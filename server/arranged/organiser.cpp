#include "server/arranged/organiser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "server/records/records_json.hpp"
#include "shared/config/quantity.hpp"
#include "shared/sim/round/rules.hpp"
#include "shared/system/error.hpp"

namespace farplane::arranged {
namespace {

// "2030-01-31T200411Z-9f3c". Windows allows no colon in a name, and several servers may share the folder.
std::string new_match_id(log::WallTime now) {
    constexpr std::uint64_t suffixes = 0x10000;
    std::string time = log::utc_text(now);
    std::erase(time, ':');
    return fmt::format("{}-{:04x}", time, net::secure_random() % suffixes);
}

std::string notice_for_spectators(const match::ClientInfo& person, const MatchPlan& plan) {
    std::string notice;
    if (person.benched) {
        const bool is_listed = plan.arrangement.team_of(person.key) != Team::none;
        notice = is_listed ? "Your team is full, so you watch. " : "You are on neither team, so you watch. ";
    }
    if (const Ticks delay = plan.arrangement.spectator_delay; delay > Ticks{}) {
        notice +=
            fmt::format("The picture is {} behind. ", config::format_duration(std::chrono::round<Duration>(delay)));
    }
    return notice + "Only other spectators hear you.";
}

}  // namespace

Organiser::Organiser(match::Match& match, const settings::ServerSettings& settings, const log::Log& log)
    : match_(match),
      settings_(settings),
      log_(log),
      files_(*settings.data_dir / "matches", settings.address.port, log) {
    match_.add_observer(*this);
    take_up_unfinished();
}

// Whatever has become of the file or of the content, the server must start.
void Organiser::take_up_unfinished() {
    try {
        std::optional<SavedMatch> saved = files_.read_unfinished();
        if (!saved) return;
        take_over(parse_plan(saved->plan_text, files_.unfinished_file(), match_.library()), saved->result);
        log_.info("match_resumed", {{"name", plan_->name}, {"score", score()}});
    } catch (const BadInput& error) {
        has_unusable_file_ = true;
        log_.error("match_not_resumed", {{"why", error.what()}, {"result", "mend that and restart, or begin anew"}});
    }
}

void Organiser::begin(const std::filesystem::path& file) {
    if (is_under_way()) throw BadInput(fmt::format("{} is under way: `match cancel` first", plan_->name));
    MatchPlan plan = load_plan(file, match_.library());
    if (const std::size_t seats = 2 * plan.arrangement.team_size; seats > settings_.match.max_players) {
        throw BadInput(fmt::format("the match has {0} players: `set max_players {0}` first", seats));
    }
    take_over(std::move(plan), {.id = new_match_id(wall_now_), .began = log::utc_text(wall_now_)});

    if (std::exchange(has_unusable_file_, false)) files_.set_unfinished_aside();
    files_.save_unfinished(*plan_, result_);
    log_.info("match_start", {{"name", plan_->name}, {"red", plan_->teams.red.name}, {"blue", plan_->teams.blue.name}});
}

void Organiser::take_over(MatchPlan plan, MatchResult result) {
    ready_check_.reset();
    plan_ = std::move(plan);
    result_ = std::move(result);
    match_.arrange(plan_->arrangement);
    play_next_round();
}

void Organiser::cancel() {
    require_match_under_way();
    finish(MatchEnding::cancelled, Team::none);
    hand_back();
}

void Organiser::forfeit(Team loser) {
    require_match_under_way();
    finish(MatchEnding::forfeit, opponent_of(loser));
    hand_back();
}

void Organiser::require_match_under_way() const {
    if (!is_under_way()) throw BadInput("no match is under way");
}

void Organiser::step(Time now, log::WallTime wall_now) {
    now_ = now;
    wall_now_ = wall_now;
    files_.step(now);
    if (!plan_) return;

    const sim::Phase phase = match_.round_status().phase;
    if (!is_under_way()) {
        if (has_shown_the_end()) hand_back();
    } else if (!next_round_of(*plan_, result_)) {
        finish(MatchEnding::played, result_.leader());
    } else if (phase == sim::Phase::results) {
        // So that the games fetch its content meanwhile.
        queue_next_round();
    } else if (phase == sim::Phase::over) {
        play_next_round();
    } else if (phase == sim::Phase::warm_up) {
        run_warm_up();
    } else if (pauses_) {
        pauses_->step(now);
    }
}

// False if there is none to play.
bool Organiser::queue_next_round() {
    const std::optional<settings::RoundSpec> spec = next_round_of(*plan_, result_);
    if (!spec) return false;
    try {
        match_.queue_round(find_round(*spec, match_.library()));
        return true;
    } catch (const BadInput& error) {
        // A reload has taken away its mode, its arena or its rules.
        log_.error("match_cannot_go_on", {{"why", error.what()}});
        cancel();
        return false;
    }
}

void Organiser::play_next_round() {
    if (!queue_next_round()) return;
    match_.next_round();
    ready_check_.reset();
    needs_next_round_ = false;
}

void Organiser::run_warm_up() {
    // The results were cut short by a restart, or because everyone had left.
    if (needs_next_round_) return play_next_round();

    if (!ready_check_) {
        ready_check_.emplace(match_, *plan_, now_);
        match_.say(describe() + ". Say /ready when you are.");
    }
    if (const std::optional<Team> late = ready_check_->step(now_)) forfeit(*late);
}

void Organiser::begin_play() {
    ready_check_.reset();
    pauses_.emplace(match_, *plan_);
    replay_ = files_.begin_replay(result_, settings_.match.name);
    play_began_ = wall_now_;
}

void Organiser::count_round(const sight::Sight& sight) {
    records::RoundResult round = records::result_of(match_, sight);
    round.began = play_began_;
    round.ended = wall_now_;
    if (const auto position = replay_position()) round.replay = position->file.filename();
    if (replay_) replay_->flush();

    const Team winner = sight.round.winning_team;
    result_.rounds.push_back({winner, records::to_json(round)});
    needs_next_round_ = true;
    files_.save_unfinished(*plan_, result_);

    const std::string winners_name = winner == Team::none ? "" : plan_->teams[winner].name;
    const std::string outcome = winner == Team::none ? "is a draw" : "goes to " + winners_name;
    match_.say(fmt::format("Round {} {}. {}.", result_.rounds.size(), outcome, score()));
    log_.info("match_round",
              {{"name", plan_->name}, {"round", result_.rounds.size()}, {"winner", winners_name}, {"score", score()}});
}

void Organiser::finish(MatchEnding ending, Team winner) {
    ready_check_.reset();
    pauses_.reset();
    result_.ending = ending;
    result_.winner = winner;
    result_.ended = log::utc_text(wall_now_);
    finished_at_ = now_;
    files_.save_result(*plan_, result_);

    const std::string winners_name = winner == Team::none ? "" : plan_->teams[winner].name;
    std::string outcome = winner == Team::none ? "is a draw" : "goes to " + winners_name;
    if (ending == MatchEnding::forfeit) outcome += " by forfeit";
    if (ending == MatchEnding::cancelled) outcome = "is cancelled";
    match_.say(fmt::format("The match {}. {}.", outcome, score()));
    log_.info("match_end",
              {{"name", plan_->name}, {"ending", keyword_of(ending)}, {"winner", winners_name}, {"score", score()}});
}

// The players wait in a warm-up while the spectators catch up.
bool Organiser::has_shown_the_end() const {
    const std::vector<const match::ClientInfo*> people = match_.people();
    if (people.empty()) return true;
    if (match_.round_status().phase == sim::Phase::results) return false;
    const match::Arrangement& arrangement = plan_->arrangement;
    return std::ranges::none_of(people, &match::ClientInfo::spectator) ||
           now_ - finished_at_ >= arrangement.limits.results + arrangement.spectator_delay;
}

void Organiser::hand_back() {
    plan_.reset();
    files_.end_replay(std::move(replay_));
    match_.arrange(std::nullopt);
    match_.next_round();
}

std::string Organiser::score() const {
    return fmt::format("{} {}, {} {}", plan_->teams.red.name, result_.rounds_won_by(Team::red), plan_->teams.blue.name,
                       result_.rounds_won_by(Team::blue));
}

std::string Organiser::describe() const {
    if (!plan_) throw BadInput("no match is under way");
    std::string text = fmt::format("{}: {}", plan_->name, score());
    if (!is_under_way() || needs_next_round_) return text;

    const std::size_t number = result_.rounds.size() + 1;
    const std::size_t listed = plan_->rounds.size();
    const std::string round = number <= listed ? fmt::format("Round {} of {}", number, listed) : "Tiebreak";
    return fmt::format("{}. {}: {} in {}", text, round, match_.rules().mode().name, match_.rules().arena().name);
}

std::optional<replay::ReplayPosition> Organiser::replay_position() const {
    return replay_ ? replay_->position() : std::nullopt;
}

void Organiser::on_join(const match::ClientInfo& person, bool /*resumed*/) {
    if (!plan_) return;
    if (person.spectator) {
        match_.tell(person.peer, plan_->name + " is being played here.");
        match_.tell(person.peer, notice_for_spectators(person, *plan_));
        return;
    }
    if (pauses_) pauses_->note_return(person.key);
    const Team team = plan_->arrangement.team_of(person.key);
    match_.tell(person.peer, describe() + ".");
    match_.tell(person.peer, fmt::format("You fly for {}.{}", plan_->teams[team].name,
                                         ready_check_ ? " Say /ready when you are." : ""));
}

void Organiser::on_leave(const match::ClientInfo& person, match::Departure how, std::string_view /*why*/) {
    if (pauses_ && !person.spectator && how != match::Departure::sent_off) pauses_->note_drop(person.key);
    if (replay_ && match_.people().empty()) replay_->flush();
}

void Organiser::on_line(const sight::ChatLine& line) {
    if (replay_ && sight::is_public(line.channel)) replay_->add_line(line);
}

void Organiser::on_round_start(const sight::Sight& /*sight*/) { files_.end_replay(std::move(replay_)); }

void Organiser::on_tick(const sight::Sight& sight) {
    if (is_under_way() && !pauses_ && sight.round.phase == sim::Phase::playing) begin_play();
    if (replay_) replay_->add_tick(sight);
}

// A round that is cut short, or whose script fails, counts for nothing, and is played again.
void Organiser::on_round_end(const sight::Sight& sight) {
    const bool was_in_play = pauses_.has_value();
    pauses_.reset();
    if (was_in_play && sim::is_decided(sight.round.phase) && sight.round.ending != sim::Ending::error)
        count_round(sight);
}

}  // namespace farplane::arranged
