#include <fmt/core.h>

#include <set>

#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/sim/rules.hpp"

namespace farplane {
namespace {

void open_mute_list(UiState& ui) {
    ui.menu.open([&match = *ui.match] {
        Page page{.title = "Mute", .form = Page::Form::wide};
        std::set<std::string> names = match.muted;
        for (const HeardLine& heard : match.chat) names.insert(heard.line.speaker);
        for (const RosterEntry& pilot : *match.sight.roster) {
            if (pilot.seat == Seat::human) names.insert(pilot.name);
        }
        names.erase("");
        names.erase(match.own_name);
        for (const std::string& name : names) {
            const auto toggle = [&match, name] {
                if (!match.muted.erase(name)) match.muted.insert(name);
            };
            page.rows.push_back({.label = name,
                                 .value = match.muted.contains(name) ? "Muted" : "Heard",
                                 .help = "Hides their chat from you alone, until you leave.",
                                 .choose = toggle});
        }
        if (page.rows.empty()) page.text = "Nobody else is here but AI, which does not chat.";
        return page;
    });
}

Page match_page(UiState& ui) {
    CurrentMatch& match = *ui.match;
    const Rules& rules = *match.sight.rules;
    Page page{.title = match.pauses ? "Paused" : "Menu",
              .text = fmt::format("{}, {}. {}", rules.mode().title, rules.arena().title, rules.mode().goal)};
    page.rows.push_back(
        button("Resume", match.pauses ? "" : "The match goes on while this menu is open.", [&ui] { ui.menu.close(); }));
    if (match.sight.own && match.sight.round.phase == Phase::warm_up) {
        page.rows.push_back(switch_row("Ready", "The round begins once everyone is.", match.ready,
                                       [&match](bool on) { match.ready = on; }));
    }
    if (match.sight.own) page.rows.push_back(page_button(ui, "Ship and team", "", open_hangar));
    if (!match.pauses) page.rows.push_back(page_button(ui, "Mute", "Choose whose chat to hide.", open_mute_list));
    if (!match.address.empty()) {
        page.rows.push_back(request_button(ui, "Copy address", match.hosting_note, CopyText{match.address}));
        page.rows.back().value = match.address;
    }
    page.rows.push_back(page_button(ui, "Settings", "", open_settings));
    page.rows.push_back(request_button(ui, "Leave", "Back to the main menu.", LeaveMatch{}));
    page.rows.push_back(request_button(ui, "Quit", "Back to the desktop.", Quit{}));
    return page;
}

}  // namespace

void open_match_menu(UiState& ui) {
    ui.menu.open([&ui] { return match_page(ui); });
}

}  // namespace farplane
