#include "client/app/debriefing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/record/pilot_record.hpp"
#include "client/ui/pages/pages.hpp"

namespace farplane::app {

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
    if (!on_screen_.expired() && match.sight.round.phase == sim::Phase::playing) {
        ui_.menu.close_all();
        ui_.notices.notify("The next round has begun. The debrief is in the menu");
    }
}

void Debriefing::take(ui::CurrentMatch& match, const sight::Debrief& debrief) {
    if (unsaved_ && unsaved_->id != debrief.id) save_round();
    unsaved_ = debrief;
    if (!debrief.is_final()) return;
    save_round();
    match.debrief = debrief;
    until_shown_ = shown_after;
}

void Debriefing::save_round() {
    const std::optional<sight::Debrief> debrief = std::exchange(unsaved_, std::nullopt);
    if (!debrief) return;
    try {
        const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
        std::vector<std::string_view> titles;
        for (const record::Medal& medal : record::PilotRecord(record_file_).save(*debrief, now))
            titles.push_back(medal.title);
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
