#include "server/status/result_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/settings/keywords.hpp"
#include "server/status/status_json.hpp"
#include "shared/sim/round/rules.hpp"
#include "shared/system/files.hpp"

namespace farplane::status {
namespace {

constexpr Ticks longest_passing_visit = std::chrono::seconds(5);

// Someone looked in, and left before anything happened.
bool was_a_passing_visit(const RoundResult& result, Ticks length) {
    const auto has_score = [](const match::Standing& standing) { return standing.entry.score != sim::Score{}; };
    return result.round.ending == sim::Ending::none && length <= longest_passing_visit &&
           std::ranges::none_of(result.standings, has_score);
}

}  // namespace

void ResultWriter::on_round_start(const sight::Sight& sight) {
    began_ = std::chrono::system_clock::now();
    first_tick_ = sight.tick;
}

void ResultWriter::on_round_end(const sight::Sight& sight) {
    if (sight.round.phase == sim::Phase::warm_up) return;
    const sim::Rules& rules = *sight.rules;
    RoundResult result{match_.settings().name,
                       std::string(rules.mode().name),
                       rules.arena().name,
                       rules.setup.seed,
                       began_,
                       std::chrono::system_clock::now(),
                       sight.round,
                       std::string(settings::winner_of(sight.round, *sight.roster)),
                       match_.standings()};
    if (result.standings.empty() || was_a_passing_visit(result, sight.tick - first_tick_)) return;

    // Windows allows no colon in a name. The seed tells apart servers that share the folder.
    std::string time = log::utc_text(result.ended);
    std::erase(time, ':');
    const auto file = folder_ / fmt::format("{}-{}-{:04x}.json", time, ++written_, result.seed & 0xFFFF);
    disk_.post([file, result = std::move(result), &log = log_] {
        try {
            write_file(file, to_json(result));
            log.info("results", {{"file", file.string()}});
        } catch (const std::exception& error) {
            log.error("results_not_saved", {{"why", error.what()}});
        }
    });
}

}  // namespace farplane::status
