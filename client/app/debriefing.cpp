#include "client/app/debriefing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/record/pilot_record.hpp"
#include "client/ui/pages/pages.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::app {
namespace {

// Practice in a flight school must earn no totals, bests or career medals, so only the time flown and its report are
// kept. It sets no best time either, since skipping every step would be the quickest way.
sight::Debrief as_recorded(sight::Debrief debrief, const ui::CurrentMatch& match) {
    if (!match.is_loaded()) return debrief;
    const sim::Content& content = *match.sight.rules->content;
    const std::optional<sim::ModeId> mode = sim::find_mode(content, debrief.mode);
    if (mode && content[*mode].mission && content[*mode].mission->kind == sim::MissionKind::school) {
        debrief.own = {.seconds_played = debrief.own.seconds_played};
        debrief.accolades.clear();
        if (debrief.mission) debrief.mission->seconds = 0;
    }
    return debrief;
}

}  // namespace

void Debriefing::update(MatchSource& source, const MatchSource::Progress& progress) {
    ui::CurrentMatch& match = source.match;
    if (match.unattended) return;
    if (until_shown_) *until_shown_ -= progress.played;
    for (const sight::Debrief& debrief : progress.debriefs) take(match, debrief);

    if (until_shown_ && *until_shown_ <= Duration{}) {
        until_shown_.reset();
        const bool is_busy = ui_.menu.is_open() || source.controller.takes_text();
        if (ui_.match && match.debrief && is_decided(match.sight.round.phase) && !is_busy) {
            on_screen_ = ui::open_debrief(ui_);
            source.controller.release_controls();
        }
    }

    // A server does not wait for its reader, whose ship would fly on with nobody at the controls.
    const sim::RoundStatus& round = match.sight.round;
    const bool has_begun =
        round.phase == sim::Phase::playing || (match.is_loaded() && match.sight.rules->is_briefing(round));
    if (!on_screen_.expired() && has_begun) {
        ui_.menu.close_all();
        ui_.notices.notify("The next round has begun. The debrief is in the menu");
    }
}

void Debriefing::take(ui::CurrentMatch& match, const sight::Debrief& debrief) {
    if (unsaved_ && unsaved_->id != debrief.id) save_round();
    unsaved_ = as_recorded(debrief, match);
    // A checkpoint or a medal is kept at once, so that not even a crash loses it.
    const auto is_news = [this](const sight::MissionReport& report) {
        return report.checkpoint != last_report_.checkpoint || report.medals != last_report_.medals;
    };
    if (debrief.is_final() || (debrief.mission && is_news(*debrief.mission))) save_round();
    last_report_ = debrief.mission.value_or(sight::MissionReport{});
    if (!debrief.is_final()) return;
    if (debrief.mission) load_career();
    match.debrief = debrief;
    until_shown_ = debrief.mission ? mission_shown_after : shown_after;
}

void Debriefing::save_round() {
    const std::optional<sight::Debrief> debrief = std::exchange(unsaved_, std::nullopt);
    if (!debrief) return;
    try {
        const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
        const std::vector<std::string> titles = record::PilotRecord(record_file_).save(*debrief, now);
        if (!titles.empty())
            ui_.notices.notify(
                fmt::format("New {}: {}", titles.size() == 1 ? "medal" : "medals", fmt::join(titles, ", ")));
    } catch (const std::runtime_error& error) {
        ui_.notices.warn(fmt::format("The round is not in your pilot record: {}", error.what()));
    }
}

void Debriefing::load_career() {
    ui_.career = {};
    ui_.career_problem.clear();
    try {
        ui_.career = record::load_career(record_file_);
    } catch (const std::runtime_error& error) {
        ui_.career_problem =
            fmt::format("{}. The file is kept as it is. Until it is mended or moved, no round is saved.", error.what());
    }
}

}  // namespace farplane::app
