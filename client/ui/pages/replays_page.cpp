#include <fmt/format.h>

#include "client/ui/local_time.hpp"
#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::ui {
namespace {

Row replay_row(UiState& ui, const ReplayListing& replay) {
    const std::string file = printable(replay.file.filename().string());
    if (!replay.summary) {
        return {.label = file, .value = "Unreadable", .help = printable(replay.problem), .choose = [&] {
                    ui.notices.notify(replay.problem);
                }};
    }
    const replay::ReplaySummary& summary = *replay.summary;
    Row row = request_button(
        ui, local_time(summary.recorded, "%Y-%m-%d %H:%M"),
        fmt::format("{}: {} kills{}", file, summary.kills.size(), summary.cut_short ? ", cut short" : ""),
        WatchReplay{replay.file});
    row.cells = {summary.mode, summary.arena, view::clock_text(std::chrono::floor<Ticks>(summary.length))};
    return row;
}

}  // namespace

void open_replays(UiState& ui) {
    ui.requests.emplace_back(ListReplays{});
    ui.menu.open([&ui] {
        Page page{.title = "Replays", .form = Page::Form::wide, .columns = {80, 80, 40}};
        if (ui.replays.empty()) {
            page.text = "There are none yet. Turn on Record, then play solo or host a game.";
        } else {
            page.rows.push_back(heading("Recorded", {"Mode", "Arena", "Length"}));
        }
        for (const ReplayListing& replay : ui.replays) page.rows.push_back(replay_row(ui, replay));
        page.rows.push_back(setting_row(ui, "record"));
        return page;
    });
}

}  // namespace farplane::ui
