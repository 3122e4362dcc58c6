#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "client/ui/local_time.hpp"
#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/system/version.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

// For a player with no keyboard at hand.
constexpr std::array<std::string_view, 8> call_signs{"Newcomer", "Aphelion", "Bitshift", "Dither",
                                                     "Frustum",  "Perigee",  "Raster",   "Vertex"};

Page main_page(UiState& ui) {
    return {.title = "Farplane",
            .form = Page::Form::title,
            .rows = {request_button(ui, "Quick play", "Six against six, with AI pilots.", PlaySolo{}),
                     page_button(ui, "Custom game", "Choose the mode, the arena and the AI.", open_custom_game),
                     page_button(ui, "Join a server", "By its address, or from a list.", open_browser),
                     page_button(ui, "Host a game", "For friends, on this machine.", open_hosting),
                     page_button(ui, "Hangar", "Choose your ship.", open_hangar),
                     page_button(ui, "Replays", "Watch a recorded match.", open_replays),
                     page_button(ui, "Settings", "Name, picture, sound and controls.", open_settings),
                     request_button(ui, "Quit", fmt::format("Farplane {}", program_version()), Quit{})},
            .back = [] {}};
}

void open_welcome(UiState& ui) {
    ui.menu.open([&ui, typed = std::string(), suggestion = std::size_t{0}]() mutable {
        const auto begin = [&] {
            const std::string name = clean_text(typed, max_name_bytes);
            ui.settings.name = name.empty() ? call_signs[suggestion] : name;
            ui.menu.close();
        };
        const Row name{.label = "Your name",
                       .value = std::string(call_signs[suggestion]),
                       .help = "Type it, or pick one with left and right. Other pilots will see it.",
                       .choose = begin,
                       .adjust = [&](int way) { suggestion = cycle_index(suggestion, way, call_signs.size()); },
                       .text = &typed,
                       .max_bytes = max_name_bytes};
        return Page{.title = "Welcome",
                    .form = Page::Form::title,
                    .text = "Welcome aboard, pilot.",
                    .rows = {name, setting_row(ui, "preset"), setting_row(ui, "layout"),
                             button("Continue", "All of this can be changed in Settings.", begin)},
                    .back = [] {}};
    });
}

Row replay_row(UiState& ui, const ReplayListing& replay) {
    const std::string file = printable(replay.file.filename().string());
    if (!replay.summary) {
        return {.label = file, .value = "Unreadable", .help = printable(replay.problem), .choose = [&] {
                    ui.notice = replay.problem;
                }};
    }
    const ReplaySummary& summary = *replay.summary;
    Row row = request_button(
        ui, local_time(summary.recorded, "%Y-%m-%d %H:%M"),
        fmt::format("{}: {} kills{}", file, summary.kills.size(), summary.cut_short ? ", cut short" : ""),
        WatchReplay{replay.file});
    row.cells = {summary.mode, summary.arena, clock_text(std::chrono::floor<Ticks>(summary.length))};
    return row;
}

}  // namespace

void open_front_page(UiState& ui) {
    ui.menu.open([&ui] { return main_page(ui); });
    if (ui.settings.name.empty()) open_welcome(ui);
}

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

void open_message(UiState& ui, const std::string& title, const std::string& text) {
    ui.menu.open([&ui, title, text = printable(text)] {
        return Page{.title = title, .form = Page::Form::wide, .text = text, .rows = {button("Continue", "", [&ui] {
                                                                                ui.menu.close();
                                                                            })}};
    });
}

}  // namespace farplane
