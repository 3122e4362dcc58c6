// The waits inside a running program. It leaves two replays in the folder that it is given, for run.sh to open.

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <thread>

#include "client/browser/server_browser.hpp"
#include "server/admin/admin.hpp"
#include "server/match/recorder.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "shared/replay/replay.hpp"
#include "tests/support/built_in_content.hpp"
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
        : settings_{.match = {.max_players = players, .rotation = {{sim::ModeId::teams}}, .round = {.warm_up = 1min}}} {
        std::string file;
        for (int i = 0; i < bans; ++i) {
            file += fmt::format("[[ban]]\nkey = \"{0:064}\"\nname = \"cheat {0}\"\naddress = \"127.1.{1}.{2}\"\n", i,
                                i / 256, i % 256);
        }
        admin_.emplace(
            admin::AdminContext{.match = rig_.match,
                                .content = *built_in_pack().content,
                                .log = log_,
                                .settings = settings_,
                                .change_settings =
                                    [this](settings::ServerSettings changed) {
                                        rig_.match.change_settings((settings_ = std::move(changed)).match);
                                    },
                                .bans = admin::BanList(folder_.write(admin::ban_file_name, file), disk_, log_),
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
    Worker disk_;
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

// Each server is a socket on loopback that answers at once.
Waits browse(int servers) {
    std::list<net::UdpSocket> sockets;
    browser::ServerSources sources;
    for (int i = 0; i < servers; ++i) {
        sources.servers.push_back(to_string(sockets.emplace_back(net::Address{net::loopback_host, 0}).address()));
    }
    const std::jthread answers([&](const std::stop_token& stop) {
        for (const net::Bytes info = encode(net::A2sInfo{"Bench"}); !stop.stop_requested();
             std::this_thread::sleep_for(1ms)) {
            for (net::UdpSocket& socket : sockets) {
                const auto query = socket.receive();
                if (!query) continue;
                const bool challenged = net::decode_a2s_request(query->bytes)->challenge == 1;
                socket.send(query->route, challenged ? info : net::encode_a2s_challenge(1));
            }
        }
    });
    const Duration wait = time_of([&] {
        const browser::ServerSearch search(sources);
        while (!search.results().finished) std::this_thread::sleep_for(1ms);
        if (std::ranges::count(search.results().servers, browser::ServerEntry::State::answered,
                               &browser::ServerEntry::state) != servers) {
            throw std::runtime_error("the browser missed a server");
        }
    });
    return {{"every server has answered", wait}};
}

void record(const fs::path& file, std::size_t ships, Duration length) {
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
    const fs::path folder = argc > 1 ? argv[1] : ".";
    record(folder / "small.fpr", 16, 5min);
    record(folder / "large.fpr", 160, 5min);
    print("Replays of 16 ships, and of 160", seek(folder / "small.fpr"), seek(folder / "large.fpr"));
    print("The browser, with 30 servers and 1,000", browse(30), browse(1000));
    print("A command and the longest tick after it: 16 players and 100 bans; 1,024 and 10,000", admin_commands(16, 100),
          admin_commands(1024, 10'000));
}
