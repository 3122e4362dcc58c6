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

Page main_page(Lobby& lobby) {
    return {.title = "Farplane",
            .form = Page::Form::title,
            .rows = {request_button(lobby, "Quick play", "Six against six, with AI pilots.", PlaySolo{}),
                     page_button(lobby, "Custom game", "Choose the mode, the arena and the AI.", open_custom_game),
                     page_button(lobby, "Join a server", "By its address, or from a list.", open_browser),
                     page_button(lobby, "Host a game", "For friends, on this machine.", open_hosting),
                     page_button(lobby, "Hangar", "Choose your ship.", open_hangar),
                     page_button(lobby, "Replays", "Watch a recorded match.", open_replays),
                     page_button(lobby, "Settings", "Name, picture, sound and controls.", open_settings),
                     request_button(lobby, "Quit", fmt::format("Farplane {}", program_version()), Quit{})},
            .back = [] {}};
}

void open_welcome(Lobby& lobby) {
    lobby.menu.open([&lobby, typed = std::string(), suggestion = std::size_t{0}]() mutable {
        const auto begin = [&] {
            const std::string name = clean_text(typed, max_name_bytes);
            lobby.settings.name = name.empty() ? call_signs[suggestion] : name;
            lobby.menu.close();
        };
        const Row name{.label = "Your name",
                       .value = std::string(call_signs[suggestion]),
                       .help = "Type it, or pick one with left and right. Other pilots will see it.",
                       .choose = begin,
                       .adjust = [&](int way) { suggestion = step_round(suggestion, way, call_signs.size()); },
                       .text = &typed,
                       .max_bytes = max_name_bytes};
        return Page{.title = "Welcome",
                    .form = Page::Form::title,
                    .text = "Welcome aboard, pilot.",
                    .rows = {name, setting_row(lobby, "preset"), setting_row(lobby, "layout"),
                             button("Continue", "All of this can be changed in Settings.", begin)},
                    .back = [] {}};
    });
}

Row replay_row(Lobby& lobby, const ReplayListing& replay) {
    const std::string file = printable(replay.file.filename().string());
    if (!replay.summary) {
        return {.label = file, .value = "Unreadable", .help = printable(replay.problem), .choose = [&] {
                    lobby.notice = replay.problem;
                }};
    }
    const ReplaySummary& summary = *replay.summary;
    Row row = request_button(
        lobby, local_time(summary.recorded, "%Y-%m-%d %H:%M"),
        fmt::format("{}: {} kills{}", file, summary.kills.size(), summary.cut_short ? ", cut short" : ""),
        WatchReplay{replay.file});
    row.cells = {summary.mode, summary.arena, clock_text(std::chrono::floor<Ticks>(summary.length))};
    return row;
}

}  // namespace

void open_front_page(Lobby& lobby) {
    lobby.menu.open([&lobby] { return main_page(lobby); });
    if (lobby.settings.name.empty()) open_welcome(lobby);
}

void open_replays(Lobby& lobby) {
    lobby.requests.emplace_back(ListReplays{});
    lobby.menu.open([&lobby] {
        Page page{.title = "Replays", .form = Page::Form::wide, .columns = {80, 80, 40}};
        if (lobby.replays.empty()) {
            page.text = "There are none yet. Turn on Record, then play solo or host a game.";
        } else {
            page.rows.push_back(heading("Recorded", {"Mode", "Arena", "Length"}));
        }
        for (const ReplayListing& replay : lobby.replays) page.rows.push_back(replay_row(lobby, replay));
        page.rows.push_back(setting_row(lobby, "record"));
        return page;
    });
}

void open_message(Lobby& lobby, const std::string& title, const std::string& text) {
    lobby.menu.open([&lobby, title, text = printable(text)] {
        return Page{.title = title, .form = Page::Form::wide, .text = text, .rows = {button("Continue", "", [&lobby] {
                                                                                lobby.menu.close();
                                                                            })}};
    });
}

}  // namespace farplane
