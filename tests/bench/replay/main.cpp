// What recording costs a server, how large its files are, and what a seek costs.

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "server/match/recorder.hpp"
#include "shared/replay/replay.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/watched_match.hpp"

namespace farplane {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

double in_ms(Duration duration) { return std::chrono::duration<double, std::milli>(duration).count(); }

Duration other_threads_cpu_time() {
    return std::chrono::microseconds(std::clock() * 1'000'000 / CLOCKS_PER_SEC) - thread_cpu_time();
}

// A Recorder from the moment that it is started, and the CPU time that it takes from the tick.
class TimedRecorder final : public match::MatchObserver {
public:
    void on_tick(const sight::Sight& sight) override {
        const Duration before = thread_cpu_time();
        if (recorder) recorder->on_tick(sight);
        cost += thread_cpu_time() - before;
    }

    std::optional<match::Recorder> recorder;
    Duration cost{};
};

match::MatchSettings match_of(std::size_t players) {
    match::MatchSettings settings = MatchRig::endless();
    settings.max_players = players;
    settings.rotation = {{built_in_mode::teams}};
    settings.round.seed = 2031;
    return settings;
}

// The transport is in memory, so the server's time has no system calls in it: the real share is lower.
void measure_recording(std::size_t players, Duration length, const fs::path& file) {
    TimedRecorder timed;
    MatchRig rig(match_of(players));
    rig.match.add_observer(timed);
    for (std::size_t i = 0; i < players; ++i) {
        RigPlayer& player = rig.connect({.name = fmt::format("pilot {}", i)});
        player.frame = 33'333us;
        player.fly_with_ai(pilot::Skill::veteran, i);
    }
    rig.run_until([&] { return std::ranges::all_of(rig.players, &RigPlayer::playing); });
    rig.run(10s);

    Duration server{};
    rig.before_server = [&] { server -= thread_cpu_time(); };
    rig.after_server = [&] { server += thread_cpu_time(); };
    const Duration others_before = other_threads_cpu_time();
    timed.cost = {};
    timed.recorder.emplace(replay::RecordSettings{file});
    rig.run(length);
    timed.recorder.reset();

    const Duration writing = other_threads_cpu_time() - others_before;
    const Duration without = server - timed.cost;
    const double seconds = in_ms(length) / 1000;
    fmt::print("{:>7} {:>9.2f} {:>10.3f} {:>10.3f} {:>6.1f}% {:>9.0f}\n", players, in_ms(without) / seconds,
               in_ms(timed.cost) / seconds, in_ms(writing) / seconds,
               100 * in_ms(timed.cost + writing) / in_ms(without),
               static_cast<double>(fs::file_size(file)) / 1000 * 60 / seconds);
}

// A full server's recording, of AI alone: what it takes from each tick, and what playing it takes from each frame.
void measure_full_match(const fs::path& file) {
    constexpr Ticks length = 4s;
    WatchedMatch match({.mode = built_in_mode::teams, .seed = 2031, .expected_players = sim::max_players},
                       sim::max_players);
    match.advance(8s);
    Duration on_tick{};
    const Duration others_before = other_threads_cpu_time();
    {
        replay::ReplayWriter writer({file});
        for (Ticks done{}; done < length; ++done) {
            match.advance();
            const sight::Sight& sight = match.sight(std::nullopt);
            on_tick -= thread_cpu_time();
            writer.add_tick(sight);
            on_tick += thread_cpu_time();
        }
    }
    const Duration elsewhere = other_threads_cpu_time() - others_before;

    replay::Replay replay(file);
    const Duration start = thread_cpu_time();
    while (!replay.at_end()) replay.advance(std::chrono::ceil<Duration>(Ticks(1)));
    fmt::print(
        "\n{} ships, in ms for each tick: {:.2f} on the tick, {:.2f} on other threads, {:.2f} to play; {:.0f} MB a "
        "minute\n",
        sim::max_players, in_ms(on_tick) / length.count(), in_ms(elsewhere) / length.count(),
        in_ms(thread_cpu_time() - start) / length.count(),
        static_cast<double>(fs::file_size(file) * (1min / length)) / 1e6);
}

// Loops a recording to any length.
void lengthen(const fs::path& source, const fs::path& file, Duration length) {
    replay::Replay replay(source);
    replay::ReplayWriter writer({file});
    const Duration tick = std::chrono::ceil<Duration>(Ticks(1));
    for (Ticks done{}; done < length; ++done) {
        if (replay.at_end()) replay.seek({});
        replay.advance(tick);
        writer.add_tick(replay.sight());
    }
}

void measure_seeks(const fs::path& file) {
    constexpr int seeks = 2000;
    const Duration start = thread_cpu_time();
    replay::Replay replay(file);
    const Duration opened = thread_cpu_time();
    Random random(1);
    for (int i = 0; i < seeks; ++i) replay.seek(replay.summary().length / 100'000 * random.below(100'000));
    fmt::print("{:>7} {:>9.1f} {:>10.3f}\n", replay.summary().length / 1min, in_ms(opened - start),
               in_ms(thread_cpu_time() - opened) / seeks);
}

}  // namespace
}  // namespace farplane

int main() {
    using namespace farplane;
    const ScratchFolder folder;
    fmt::print("CPU ms for each second of play\nplayers    server   recorder its thread   added KB/minute\n");
    measure_recording(16, 1min, folder.path() / "16.fpr");
    measure_recording(64, 1min, folder.path() / "64.fpr");
    measure_recording(1024, 12s, folder.path() / "1024.fpr");
    measure_full_match(folder.path() / "full.fpr");

    fmt::print("\nminutes   open ms    seek ms\n");
    for (const auto length : {5min, 60min}) {
        const fs::path file = folder.path() / fmt::format("{}min.fpr", length.count());
        lengthen(folder.path() / "16.fpr", file, length);
        measure_seeks(file);
    }
}
