#include <fmt/format.h>

#include <optional>
#include <utility>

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
    const std::string kills = fmt::format("{} kills{}", summary.kills.size(), summary.cut_short ? ", cut short" : "");
    const std::string help = replay.is_recent
                                 ? fmt::format("{}: {}. Keep it from its menu.", summary.server_name, kills)
                                 : fmt::format("{}: {}", file, kills);
    Row row = request_button(ui, local_time(summary.recorded, "%Y-%m-%d %H:%M"), help, WatchReplay{replay.file});
    row.cells = {summary.mode, summary.arena, view::clock_text(std::chrono::floor<Ticks>(summary.length))};
    return row;
}

}  // namespace

void open_replays(UiState& ui) {
    ui.requests.emplace_back(ListReplays{});
    ui.menu.open([&ui] {
        Page page{.title = "Replays", .form = Page::Form::wide, .columns = {80, 80, 40}};
        if (ui.replays.empty()) page.text = "There are none yet. The last rounds that you play will be here.";
        std::optional<bool> in_recent;
        for (const ReplayListing& replay : ui.replays) {
            if (std::exchange(in_recent, replay.is_recent) != replay.is_recent) {
                page.rows.push_back(heading(replay.is_recent ? "Recent" : "Kept", {"Mode", "Arena", "Length"}));
            }
            page.rows.push_back(replay_row(ui, replay));
        }
        for (const std::string_view key : {"recent_rounds", "recent_megabytes", "record"}) {
            page.rows.push_back(setting_row(ui, key));
        }
        return page;
    });
}

}  // namespace farplane::ui
