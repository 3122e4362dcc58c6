#include <fmt/format.h>

#include <algorithm>

#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/protocol/messages.hpp"
#include "shared/protocol/refusal.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::ui {
namespace {

constexpr std::size_t max_address_bytes = 260;
constexpr std::size_t max_url_bytes = 2000;

bool is_listed(const std::vector<std::string>& names, const browser::ServerEntry& server) {
    return std::ranges::count(names, to_string(server.name)) > 0;
}

// False, with a notice, if the list is full.
bool add_to_list(UiState& ui, std::vector<std::string>& list, const std::string& entry) {
    if (std::ranges::count(list, entry) > 0) return true;
    if (list.size() >= max_listed_servers) {
        ui.notices.notify(
            fmt::format("There are {} already, which is the limit: remove one first", max_listed_servers));
        return false;
    }
    list.push_back(entry);
    return true;
}

void set_favourite(UiState& ui, const std::string& address, bool is_favourite) {
    if (is_favourite) {
        add_to_list(ui, ui.settings.favourites, address);
    } else {
        std::erase(ui.settings.favourites, address);
    }
}

std::string title_of(const browser::ServerEntry& server) {
    return server.state == browser::ServerEntry::State::answered ? printable(server.info.name) : to_string(server.name);
}

std::string description_of(const browser::ServerEntry& server) {
    const net::A2sInfo& info = server.info;
    const std::string address = to_string(server.name);
    switch (server.state) {
    case browser::ServerEntry::State::asking: return "Asking " + address + "…";
    case browser::ServerEntry::State::silent: return address + " did not answer.";
    case browser::ServerEntry::State::unknown_host: return "There is no host named " + server.name.host + ".";
    case browser::ServerEntry::State::answered: break;
    }
    std::string text = address;
    if (server.on_lan) text += ", on this network";
    text += fmt::format(": {} in {}, with {} AI.", info.mode, info.arena, info.ai_ships);
    if (info.has_password) text += " It needs a password.";
    if (info.protocol != protocol::protocol_version) text += fmt::format(" It runs another version, {}.", info.version);
    return printable(text);
}

void open_server(UiState& ui, const browser::ServerEntry& server) {
    ui.menu.open([&ui, server] {
        const std::vector<std::string>& favourites = ui.settings.favourites;
        const std::string address = to_string(server.name);
        return Page{.title = title_of(server),
                    .form = Page::Form::wide,
                    .text = description_of(server),
                    .rows = {request_button(ui, "Join", "", JoinServer{server.name}),
                             request_button(ui, "Watch", "As a spectator.",
                                            JoinServer{.server = server.name, .spectate = true}),
                             switch_row("Favourite", "Keeps it at the top of the list.", is_listed(favourites, server),
                                        [&ui, address](bool on) { set_favourite(ui, address, on); }),
                             request_button(ui, "Copy address", "", CopyText{address})}};
    });
}

Row server_row(UiState& ui, const browser::ServerEntry& server) {
    Row row = button((is_listed(ui.settings.favourites, server) ? "★ " : "") + title_of(server), description_of(server),
                     [&ui, &server] { open_server(ui, server); });
    row.cells = {server.state == browser::ServerEntry::State::asking ? "…" : "no answer", "", ""};
    if (server.state == browser::ServerEntry::State::answered) {
        row.cells = {printable(server.info.mode), fmt::format("{}/{}", server.info.players, server.info.max_players),
                     std::to_string(server.ping / std::chrono::milliseconds(1))};
    }
    return row;
}

// Favourites first, then the busiest. A silent server shows only if it is one of the player's own.
std::vector<const browser::ServerEntry*> servers_to_show(const UiState& ui) {
    const Settings& settings = ui.settings;
    std::vector<const browser::ServerEntry*> shown;
    for (const browser::ServerEntry& server : ui.servers.servers) {
        if (server.state == browser::ServerEntry::State::answered || is_listed(settings.favourites, server) ||
            is_listed(settings.recent, server)) {
            shown.push_back(&server);
        }
    }
    std::ranges::stable_sort(shown, std::greater{},
                             [](const browser::ServerEntry* server) { return server->info.players; });
    std::ranges::stable_partition(
        shown, [&](const browser::ServerEntry* server) { return is_listed(settings.favourites, *server); });
    return shown;
}

void ask_to_remove_list(UiState& ui, const std::string& url) {
    const auto remove = [&ui, url] {
        std::erase(ui.settings.lists, url);
        ui.requests.emplace_back(SearchServers{});
    };
    open_confirmation(
        ui,
        {.title = "Remove this list?", .text = url, .decline = "Keep it", .accept = "Remove it", .on_accept = remove});
}

void open_lists(UiState& ui) {
    ui.menu.open([&ui, url = std::string()]() mutable {
        const auto add = [&ui, &url] {
            const std::string typed = clean_text(url, max_url_bytes);
            if (typed.empty() || !add_to_list(ui, ui.settings.lists, typed)) return;
            url.clear();
            ui.requests.emplace_back(SearchServers{});
        };
        Page page{.title = "Server lists",
                  .form = Page::Form::wide,
                  .text = "A community can publish its servers as a plain file, with one address on each line.",
                  .rows = {{.label = "Add a list",
                            .value = "https://example.org/servers.txt",
                            .help = "Type or paste its URL, then press Enter.",
                            .choose = add,
                            .text = &url,
                            .max_bytes = max_url_bytes}}};
        for (const std::string& list : ui.settings.lists) {
            const auto remove = [&ui, list] { ask_to_remove_list(ui, list); };
            page.rows.push_back({.label = printable(list), .value = "Remove", .choose = remove, .clear = remove});
        }
        return page;
    });
}

Page browser_page(UiState& ui, std::string& address) {
    const auto joining = [&ui, &address](bool spectate) {
        return [&ui, &address, spectate] {
            notify_on_bad_input(ui, [&] {
                const net::HostAndPort server = net::parse_host_and_port(clean_text(address, max_address_bytes));
                ui.requests.emplace_back(JoinServer{.server = server, .spectate = spectate});
            });
        };
    };
    const browser::SearchResults& found = ui.servers;
    Page page{.title = "Join a server", .form = Page::Form::wide, .columns = {66, 60, 28}};
    page.rows = {
        {.label = "Address",
         .value = "host or host:port",
         .help = "Type it, or paste it with Ctrl+V, then press Enter.",
         .choose = joining(false),
         .text = &address,
         .max_bytes = max_address_bytes},
        button("Join that address", "", joining(false)),
        button("Watch that address", "As a spectator.", joining(true)),
        request_button(ui, "Search this network, and refresh", "Sends a broadcast, and asks every listed server again.",
                       SearchServers{.lan = true}),
        page_button(ui, "Server lists",
                    found.problems.empty() ? "Those that communities publish." : printable(found.problems.front()),
                    open_lists)};
    page.rows.back().value = found.problems.empty() ? std::to_string(ui.settings.lists.size()) : "Problem";
    page.rows.push_back(heading("Server", {"Mode", "Players", "Ping"}));
    const auto servers = servers_to_show(ui);
    for (const browser::ServerEntry* server : servers) page.rows.push_back(server_row(ui, *server));
    if (servers.empty()) page.rows.push_back({.label = found.finished ? "None found yet" : "Searching…"});
    return page;
}

}  // namespace

void open_browser(UiState& ui) {
    ui.requests.emplace_back(SearchServers{});
    ui.menu.open([&ui, address = std::string()]() mutable { return browser_page(ui, address); });
}

}  // namespace farplane::ui
