// Drives what the game's menus drive, without a display: `menu-probe lan`, or `menu-probe map` until SIGTERM.
#include <fmt/format.h>

#include "client/browser/port_mapping.hpp"
#include "client/browser/server_browser.hpp"
#include "shared/system/error.hpp"
#include "shared/system/signals.hpp"

namespace farplane {
namespace {

void wait_until(const std::function<bool()>& done) {
    while (!done()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

void search_lan() {
    browser::ServerSearch search({.lan = true});
    browser::SearchResults results;
    wait_until([&] {
        search.update(results);
        return results.finished;
    });
    for (const browser::ServerEntry& server : results.servers) {
        fmt::print("{} {} {}/{}\n", to_string(server.name()), server.info.name, server.info.players,
                   server.info.max_players);
    }
}

void map_port() {
    using enum browser::PortMapping::Status::State;
    catch_signal(Signal::stop);
    const browser::PortMapping mapping(net::default_game_port);
    wait_until([&] { return mapping.status().state != asking; });
    if (mapping.status().state == failed) throw Failure(mapping.status().problem);
    fmt::print(stderr, "mapped {}\n", to_string(mapping.status().public_address));
    wait_until([] { return take_signal(Signal::stop); });
}

}  // namespace
}  // namespace farplane

int main(int argc, char** argv) {
    using namespace farplane;
    return run_program("menu-probe", [&] {
        const std::string_view action = argc == 2 ? argv[1] : "";
        if (action != "lan" && action != "map") throw BadInput("give lan or map");
        action == "lan" ? search_lan() : map_port();
        return ExitCode::done;
    });
}
