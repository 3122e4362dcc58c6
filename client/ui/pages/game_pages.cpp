#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/config/parse_number.hpp"
#include "shared/protocol/messages.hpp"
#include "shared/sim/rules.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

std::uint16_t parse_port(const std::string& text) {
    if (const auto port = parse_number<std::uint16_t>(clean_text(text, text.size()), 1, 65535)) return *port;
    throw BadInput(fmt::format("The UDP port must be a number from 1 to 65535, such as {}", default_game_port));
}

Row arena_row(UiState& ui) {
    const std::vector<Arena>& arenas = ui.content->arenas;
    const auto chosen = find_arena(*ui.content, ui.settings.game.arena);
    const std::size_t index = chosen ? index_of(*chosen) : arenas.size();
    return {.label = "Arena",
            .value = chosen ? arenas[index].title : "Each in turn",
            .help = chosen ? arenas[index].description : "A new arena for every round.",
            .adjust = [&ui, &arenas, index](int direction) {
                const std::size_t next = cycle_index(index, direction, arenas.size() + 1);
                ui.settings.game.arena = next < arenas.size() ? arenas[next].name : "";
            }};
}

// The given rows, then those that choose the game, in front of its arena.
Page game_page(UiState& ui, std::string title, std::vector<Row> rows) {
    const LocalMatchOptions& game = ui.settings.game;
    std::vector<Row> choices = setting_rows(ui, "game");
    choices.front().value = mode_of(game.mode).title;
    choices.front().help = mode_of(game.mode).goal;
    choices.insert(choices.begin() + 1, arena_row(ui));
    rows.insert(rows.end(), choices.begin(), choices.end());
    return {.title = std::move(title),
            .rows = std::move(rows),
            .exhibit = {.arena = find_arena(*ui.content, game.arena).value_or(ArenaId{})}};
}

// How a class compares with the best.
template <typename Measure>
Row comparison(const std::string& label, const Content& content, const ShipClass& ship, Measure measure) {
    double best = 1e-9;
    for (const ShipClass& other : content.classes) best = std::max(best, measure(other));
    return {.label = label, .value = fmt::format("{:.0f}", measure(ship)), .level = measure(ship) / best};
}

void add_ship_facts(std::vector<Row>& rows, const Content& content, const ShipClass& ship) {
    using Class = const ShipClass&;
    const auto degrees_a_second = [](Class of) {
        return of.turn_at_half_speed.degrees().to_double() * ticks_per_second;
    };
    rows.push_back(comparison("Speed", content, ship, [](Class of) { return of.speed.to_double(); }));
    rows.push_back(comparison("Turning", content, ship, degrees_a_second));
    rows.push_back(comparison("Shield", content, ship, [](Class of) { return of.shield.to_double(); }));
    rows.push_back(comparison("Hull", content, ship, [](Class of) { return of.hull.to_double(); }));
    rows.push_back({.label = "Gun", .value = content[ship.gun].title});
    if (ship.second_gun != ship.gun) rows.push_back({.label = "Second gun", .value = content[ship.second_gun].title});
    rows.push_back({.label = "Ordnance", .value = fmt::format("{} × {}", ship.missiles, content[ship.missile].title)});
}

Row team_row(CurrentMatch& match) {
    constexpr std::array<std::string_view, 3> names{"Either", "Red", "Blue"};
    return {.label = "Team",
            .value = std::string(names[index_of(match.wanted_team)]),
            .help = "The server moves you if that leaves the teams fair.",
            .adjust = [&match, count = names.size()](int direction) {
                match.wanted_team = static_cast<Team>(cycle_index(index_of(match.wanted_team), direction, count));
            }};
}

Page hangar_page(UiState& ui) {
    const Content& content = *ui.current_content();
    const ClassId chosen = find_class(content, ui.settings.ship).value_or(ClassId{});
    const auto next_ship = [&ui, &content, chosen](int direction) {
        ui.settings.ship = content.classes[cycle_index(index_of(chosen), direction, content.classes.size())].name;
    };
    Page page{.title = "Hangar", .exhibit = {.ship_class = chosen}};
    page.rows.push_back(
        {.label = "Ship", .value = content[chosen].title, .help = content[chosen].description, .adjust = next_ship});
    add_ship_facts(page.rows, content, content[chosen]);
    if (CurrentMatch* match = ui.match; match && match->sight.own) {
        const Team team = match->wanted_team != Team::none ? match->wanted_team : match->sight.own->condition.team;
        page.exhibit.arena = match->sight.rules->setup.arena;
        if (team != Team::none) page.exhibit.team = team;
        if (match->sight.rules->mode().has_teams) page.rows.push_back(team_row(*match));
    }
    page.rows.push_back(
        button("Done", ui.match ? "You fly it from your next spawn on." : "", [&ui] { ui.menu.close(); }));
    return page;
}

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

void open_custom_game(UiState& ui) {
    ui.menu.open(
        [&ui] { return game_page(ui, "Custom game", {request_button(ui, "Launch", "", PlaySolo{ui.settings.game})}); });
}

void open_hosting(UiState& ui) {
    ui.menu.open([&ui, host = HostGame{}, port = std::to_string(default_game_port)]() mutable {
        const auto start = [&] {
            host.game = ui.settings.game;
            host.port = parse_port(port);
            ui.requests.emplace_back(host);
        };
        const Row reach{.label = "Open to",
                        .value = host.internet ? "The internet" : "This network",
                        .help = host.internet
                                    ? "Asks your router, by UPnP, to forward the port until you leave."
                                    : "Only players at private addresses can see it and join. The router is not asked.",
                        .adjust = [&](int /*direction*/) { host.internet = !host.internet; }};
        return game_page(
            ui, "Host a game",
            {button("Start", "You are its admin: type /help in the chat.",
                    [&ui, start] { notify_on_bad_input(ui, start); }),
             reach,
             {.label = "Password",
              .value = "None",
              .help = "Friends type it as they join.",
              .text = &host.password,
              .max_bytes = max_password_bytes},
             {.label = "UDP port", .help = "Change it if another server uses it.", .text = &port, .max_bytes = 5}});
    });
}

void open_hangar(UiState& ui) {
    ui.menu.open([&ui] { return hangar_page(ui); });
}

void open_match_menu(UiState& ui) {
    ui.menu.open([&ui] { return match_page(ui); });
}

}  // namespace farplane
