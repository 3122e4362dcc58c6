// The waits inside a running program. It leaves two replays in the folder that it is given, for run.sh to open.

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <thread>

#include "client/browser/server_browser.hpp"
#include "client/ui/pages/pages.hpp"
#include "server/admin/admin.hpp"
#include "server/match/recorder.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "shared/replay/replay.hpp"
#include "tests/client/browser/listings.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// What was timed, in order.
using Waits = std::vector<std::pair<std::string, Duration>>;

Duration time_of(const std::function<void()>& work) {
    const Time start = Clock::now();
    work();
    return Clock::now() - start;
}

void print(const std::string& heading, const Waits& small, const Waits& large) {
    fmt::print("\n{}\n", heading);
    for (std::size_t i = 0; i < small.size(); ++i) {
        fmt::print("{:<34} {:>9.2f} {:>9.2f}\n", small[i].first, small[i].second / 1.0ms, large[i].second / 1.0ms);
    }
}

// A server with players in it and bans on its disk.
class Administered {
public:
    Administered(std::size_t players, int bans)
        : settings_{
              .match = {.max_players = players, .rotation = {{built_in_mode::teams}}, .round = {.warm_up = 1min}}} {
        std::string file;
        for (int i = 0; i < bans; ++i) {
            file += fmt::format("[[ban]]\nkey = \"{0:064}\"\nname = \"cheat {0}\"\naddress = \"127.1.{1}.{2}\"\n", i,
                                i / 256, i % 256);
        }
        folder_.write("bans.toml", file);
        admin_.emplace(admin::AdminContext{.match = rig_.match,
                                           .log = log_,
                                           .settings = settings_,
                                           .change_settings =
                                               [this](settings::ServerSettings changed) {
                                                   rig_.match.change_settings((settings_ = std::move(changed)).match);
                                               },
                                           .files = admin::ModerationFiles(folder_.path(), log_),
                                           .votes = admin::Votes(rig_.match, settings_.address_limit)});
        for (std::size_t i = 0; i < players; ++i) rig_.connect({.name = fmt::format("pilot{}x", i)}).frame = 33'333us;
        rig_.run_until([&] { return std::ranges::all_of(rig_.players, &RigPlayer::playing); });
        rig_.run(1s);
    }

    // The command itself, and the longest of the next few ticks, in which some take effect.
    Duration time_command(std::string_view line) {
        Duration longest{};
        Time began;
        rig_.before_server = [&] { admin_->step(rig_.now, {}), began = Clock::now(); };
        rig_.after_server = [&] { longest = std::max(longest, Clock::now() - began); };
        std::string reply;
        const Duration command = time_of([&] { reply = admin_->run({"console", "host"}, line); });
        if (reply.starts_with("error")) throw std::runtime_error(fmt::format("{}: {}", line, reply));
        rig_.run(200ms);
        return command + longest;
    }

private:
    ScratchFolder folder_;
    log::Log log_;
    settings::ServerSettings settings_;
    std::optional<admin::Admin> admin_;
    MatchRig rig_{settings_.match};
};

Waits admin_commands(std::size_t players, int bans) {
    Administered server(players, bans);
    Waits waits;
    for (const char* line : {"help", "status", "say hello", "mute pilot1x", "unmute pilot1x", "move pilot1x red",
                             "kick pilot2x", "ban pilot3x 1h", "bans", "unban pilot3x", "set", "set fill 4", "hold",
                             "restart", "start", "next", "arena thicket", "mode assault", "drain"}) {
        waits.emplace_back(line, server.time_command(line));
    }
    return waits;
}

// Servers on loopback, each a socket that answers at once, and each in a /24 of its own.
class AnsweringServers {
public:
    explicit AnsweringServers(int count) {
        for (int i = 0; i < count; ++i)
            addresses.push_back(sockets_.emplace_back(net::Address{host_of(i), 0}).address());
        thread_ = std::jthread([this](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) answer();
        });
    }

    static net::IpAddress host_of(int number) {
        return net::IpAddress::ipv4(0x7F000001 + (static_cast<std::uint32_t>(number) << 8));
    }

    std::vector<net::Address> addresses;

private:
    void answer() {
        for (net::UdpSocket& socket : sockets_) {
            const auto query = socket.receive();
            if (!query) continue;
            const bool challenged = net::decode_a2s_request(query->bytes)->challenge == 1;
            socket.send(query->route, challenged ? encode(net::A2sInfo{"Bench"}) : net::encode_a2s_challenge(1));
        }
    }

    std::list<net::UdpSocket> sockets_;
    std::jthread thread_;
};

Waits browse(int count) {
    const AnsweringServers servers(count);
    browser::ServerSources sources;
    for (const net::Address& address : servers.addresses) sources.favourites.push_back(to_string(address));
    const Duration wait = time_of([&] {
        browser::ServerSearch search(sources);
        browser::SearchResults results;
        for (; !results.finished; std::this_thread::sleep_for(1ms)) search.update(results);
        if (std::ranges::count(results.servers, browser::ServerEntry::State::answered, &browser::ServerEntry::state) !=
            count) {
            throw std::runtime_error("the browser missed a server");
        }
    });
    return {{"every server has answered", wait}};
}

// The browser's real page, filled from a site that serves a directory's listing.
// A frame is timed in CPU time, without the drawing, which depends only on the rows in view.
Waits browse_directory(int count) {
    constexpr int first_listing = 200;
    constexpr int most_pinged = browser::PingBudget::max_servers;
    constexpr int pages_built_in_a_frame = 2;
    const AnsweringServers answering(std::min(count, most_pinged));
    std::vector<directory::ListedServer> listed;
    for (int i = 0; i < count; ++i) {
        const auto index = static_cast<std::size_t>(i);
        listed.push_back(browser::listed_server(
            i < most_pinged ? answering.addresses[index] : net::Address{AnsweringServers::host_of(i), 1}, i * 7 % 16));
        listed.back().description.player_names.assign(8, "Somebody");
    }
    std::vector<std::string> responses{browser::listing_of(
        std::span(listed).first(std::min<std::size_t>(listed.size(), first_listing)), listed.size())};
    if (count > first_listing) responses.push_back(browser::listing_of(listed));
    const WebSite site(responses);

    const render::Font font;
    ui::UiState ui(font);
    ui::open_browser(ui);
    const Time began = Clock::now();
    browser::ServerSearch search({.directories = {site.url("")}});
    const auto time_frame = [&] {
        const Duration before = thread_cpu_time();
        search.update(ui.servers);
        for (int i = 0; i < pages_built_in_a_frame; ++i) (void)ui.menu.page();
        return thread_cpu_time() - before;
    };
    std::optional<Duration> first_rows;
    std::optional<Duration> all_rows;
    Duration longest_frame{};
    for (; !ui.servers.finished; std::this_thread::sleep_for(8ms)) {
        longest_frame = std::max(longest_frame, time_frame());
        if (!first_rows && !ui.servers.servers.empty()) first_rows = Clock::now() - began;
        if (!all_rows && std::ssize(ui.servers.servers) == count) all_rows = Clock::now() - began;
    }
    if (!all_rows) throw std::runtime_error("the browser missed a server");
    return {{"the first rows", *first_rows},
            {"every row", *all_rows},
            {"the longest frame meanwhile", longest_frame},
            {"a frame after that", time_frame()}};
}

void record_match(const fs::path& file, std::size_t ships, Duration length) {
    match::Recorder recorder({file});
    match::MatchSettings settings = MatchRig::endless();
    settings.max_players = settings.fill = ships;
    MatchRig rig(settings);
    rig.match.add_observer(recorder);
    rig.join("Ann").frame = 33'333us;
    rig.run(length);
}

Waits seek(const fs::path& file) {
    replay::Replay replay(file);
    Duration longest{};
    for (int tenth : {5, 1, 9, 3, 7}) {
        longest = std::max(longest, time_of([&] { replay.seek(replay.summary().length * tenth / 10); }));
    }
    return {{"the longest of five seeks", longest}};
}

}  // namespace
}  // namespace farplane

int main(int argc, char** argv) {
    using namespace farplane;
    print("The browser, with a directory of 100 servers and of 10,000", browse_directory(100),
          browse_directory(10'000));
    const fs::path folder = argc > 1 ? argv[1] : ".";
    record_match(folder / "small.fpr", 16, 5min);
    record_match(folder / "large.fpr", 160, 5min);
    print("Replays of 16 ships, and of 160", seek(folder / "small.fpr"), seek(folder / "large.fpr"));
    print("The browser, with 30 servers and 1,000", browse(30), browse(1000));
    print("A command and the longest tick after it: 16 players and 100 bans; 1,024 and 10,000", admin_commands(16, 100),
          admin_commands(1024, 10'000));
}
