#include "server/records/records.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "server/records/records_json.hpp"
#include "server/settings/keywords.hpp"
#include "shared/system/paths.hpp"

namespace farplane::records {
namespace {

using namespace std::chrono_literals;

constexpr Duration refresh_interval = 1s;
constexpr Duration retry_interval = 5s;
constexpr Ticks longest_passing_visit = 5s;

// The results have the rest. Many more at once could push other lines out of the log's queue.
constexpr std::size_t max_logged_scores = 1000;

// Someone looked in, and left before anything happened.
bool was_a_passing_visit(const RoundResult& result, Ticks length) {
    const auto has_score = [](const match::Standing& standing) { return standing.entry.score != sim::Score{}; };
    return result.round.ending == sim::Ending::none && length <= longest_passing_visit &&
           std::ranges::none_of(result.standings, has_score);
}

void log_scores(const log::Log& log, const RoundResult& result) {
    const std::string round = id_text(result);
    for (std::size_t i = 0; i < std::min(result.standings.size(), max_logged_scores); ++i) {
        const match::Standing& standing = result.standings[i];
        const sight::RosterEntry& entry = standing.entry;
        log.detail("score", {{"round", round},
                             {"place", i + 1},
                             {"name", entry.name},
                             {"key", standing.key ? net::to_string(*standing.key) : ""},
                             {"team", settings::keyword_of(entry.team)},
                             {"points", entry.score.points},
                             {"kills", entry.score.kills},
                             {"deaths", entry.score.deaths},
                             {"assists", standing.stats.assists}});
    }
}

}  // namespace

Records::Records(match::Match& match, const settings::ServerSettings& settings, ReplayFile replay_file,
                 const log::Log& log)
    : match_(match),
      settings_(settings),
      replay_file_(std::move(replay_file)),
      log_(log),
      store_(*settings.shared_folder(), log) {
    store_.refresh_names();
    match_.reserve_names(std::bind_front(&RecordStore::may_use_name, &store_));
}

Records::~Records() {
    worker_.post([this] {
        store_.retry();
        if (const std::size_t rounds = store_.unsaved_rounds()) log_.error("rounds_never_saved", {{"rounds", rounds}});
    });
}

void Records::step(Time now, log::WallTime wall_now) {
    wall_now_ = wall_now;
    if (now < next_refresh_ || backlog() > 0) return;
    next_refresh_ = now + refresh_interval;
    worker_.post([this] { store_.refresh_names(); });

    if (now < next_retry_ || unsaved_rounds() == 0) return;
    next_retry_ = now + retry_interval;
    worker_.post([this] { store_.retry(); });
}

std::future<std::string> Records::run(std::function<std::string(RecordStore&)> job) {
    return worker_.submit([this, job = std::move(job)] { return job(store_); });
}

void Records::on_arrival(const match::ClientInfo& person, match::Admission& /*admission*/) {
    if (!store_.may_use_name(skeletons_of(person.name), person.key)) wanted_a_held_name_[person.peer] = person.key;
}

void Records::on_join(const match::ClientInfo& person, bool resumed) {
    const auto wanted = wanted_a_held_name_.extract(person.peer);
    const bool was_renamed = wanted && wanted.mapped() == person.key;
    if (resumed) return;
    if (was_renamed) {
        match_.tell(person.peer, "That name belongs to a regular of this server, so you are " + person.name + ".");
    } else if (settings_.is_staff(person.key)) {
        worker_.post([this, key = person.key, name = person.name, now = wall_now_] {
            store_.hold_name_at_once(key, name, now);
        });
    }
}

void Records::on_round_start(const sight::Sight& sight) {
    round_began_ = wall_now_;
    first_tick_ = sight.tick;
}

void Records::on_round_end(const sight::Sight& sight) {
    if (sight.round.phase == sim::Phase::warm_up) return;
    RoundResult result = result_of(match_, sight);
    if (result.standings.empty() || was_a_passing_visit(result, sight.tick - first_tick_)) return;
    result.began = round_began_;
    result.ended = wall_now_;
    result.replay = replay_file_();

    const SaveOptions options{.regular_after = std::chrono::ceil<std::chrono::seconds>(settings_.regular_after),
                              .results_limit = settings_.results_limit};
    worker_.post([this, options, result = std::move(result)]() mutable {
        if (result.replay) result.replay = absolute_path(*result.replay);
        log_scores(log_, result);
        store_.save(std::move(result), options);
    });
}

}  // namespace farplane::records
