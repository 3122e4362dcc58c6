#include <fmt/format.h>

#include <algorithm>

#include "client/browser/directory_source.hpp"
#include "client/ui/pages/online_pages.hpp"
#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::ui {
namespace {

constexpr std::size_t max_url_bytes = 2000;

// Directories and server lists are added and removed alike.
struct SourceKind {
    std::vector<std::string> Settings::* urls;
    std::string_view noun;
    std::string_view example;
    std::string (*checked)(std::string_view typed);  // throws BadInput
};

constexpr SourceKind directory_kind{&Settings::directories, "directory", "https://example.org",
                                    browser::checked_directory};
constexpr SourceKind list_kind{&Settings::lists, "list", "https://example.org/servers.txt",
                               [](std::string_view typed) { return std::string(typed); }};

// A change is searched at once, so that the page can say whether the source works.
void ask_to_remove_source(UiState& ui, const SourceKind& kind, const std::string& url) {
    const auto remove = [&ui, &kind, url] {
        std::erase(ui.settings.*kind.urls, url);
        ui.requests.emplace_back(SearchServers{});
    };
    open_confirmation(ui, {.title = fmt::format("Remove this {}?", kind.noun),
                           .text = url,
                           .decline = "Keep it",
                           .accept = "Remove it",
                           .on_accept = remove});
}

void add_source(UiState& ui, const SourceKind& kind, std::string& typed) {
    const std::string url = clean_text(typed, max_url_bytes);
    if (url.empty() || !add_to_list(ui, ui.settings.*kind.urls, kind.checked(url))) return;
    typed.clear();
    ui.requests.emplace_back(SearchServers{});
}

Row source_row(UiState& ui, const SourceKind& kind, const std::string& url) {
    const auto remove = [&ui, &kind, url] { ask_to_remove_source(ui, kind, url); };
    Row row{.label = printable(url), .value = "Remove", .choose = remove, .clear = remove};
    const std::string lead = row.label + ": ";
    for (const std::string& problem : ui.servers.problems) {
        if (!problem.starts_with(lead)) continue;
        row.value = "Problem";
        row.help = fmt::format("The problem: {}. Choose it to remove it.", problem.substr(lead.size()));
    }
    return row;
}

void add_source_rows(UiState& ui, const SourceKind& kind, std::string& typed, std::vector<Row>& rows) {
    rows.push_back({.label = fmt::format("Add a {}", kind.noun),
                    .value = std::string(kind.example),
                    .help = "Type or paste its URL, then press Enter.",
                    .choose = [&] { notify_on_bad_input(ui, [&] { add_source(ui, kind, typed); }); },
                    .text = &typed,
                    .max_bytes = max_url_bytes});
    for (const std::string& url : ui.settings.*kind.urls) rows.push_back(source_row(ui, kind, url));
}

}  // namespace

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

void open_sources(UiState& ui) {
    ui.menu.open([&ui, directory = std::string(), list = std::string()]() mutable {
        Page page{.title = "Directories and lists",
                  .form = Page::Form::wide,
                  .text =
                      "A community runs a directory to list its servers and to let friends through routers. Ask yours "
                      "for the URL. A list is a plain file of addresses."};
        add_source_rows(ui, directory_kind, directory, page.rows);
        add_source_rows(ui, list_kind, list, page.rows);
        return page;
    });
}

std::optional<Row> directory_offer_row(UiState& ui, const net::Invitation& invitation) {
    if (invitation.directory.empty()) return std::nullopt;
    std::string url;
    try {
        url = browser::checked_directory(invitation.directory);
    } catch (const BadInput&) {
        return std::nullopt;
    }
    if (std::ranges::count(ui.settings.directories, url) > 0) return std::nullopt;

    const Confirmation question{
        .title = "Add this directory?",
        .text = url + " would fill your browser and Play online, and be told of games that you host for the internet.",
        .decline = "Do not add it",
        .accept = "Add it",
        .on_accept = [&ui, url] { add_to_list(ui, ui.settings.directories, url); }};
    return button("Add its directory", "To find more of this community's servers.",
                  [&ui, question] { open_confirmation(ui, question); });
}

void open_no_server(UiState& ui, const std::string& why) {
    ui.menu.open([&ui, why] {
        const bool has_sources = !ui.settings.directories.empty() || !ui.settings.lists.empty();
        return Page{.title = "No server to join",
                    .form = Page::Form::wide,
                    .text = has_sources ? printable(why)
                                        : "Play online looks in your directories, and you have none yet. Add your "
                                          "community's, or paste a friend's invitation with Ctrl+V.",
                    .rows = {page_button(ui, "Directories and lists", "Where the game finds servers.", open_sources),
                             page_button(ui, "Join a server", "Choose one yourself.", open_browser),
                             page_button(ui, "Host a game", "For friends, on this machine.", open_hosting)}};
    });
}

}  // namespace farplane::ui
