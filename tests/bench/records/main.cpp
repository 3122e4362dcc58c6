// With 100,000 players on record: how long the leaderboard takes to answer, and what a round's end costs the tick.

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "server/host/match_log.hpp"
#include "server/records/database/totals.hpp"
#include "server/records/records.hpp"
#include "server/status/http_endpoint.hpp"
#include "server/status/leaderboard_page.hpp"
#include "shared/http/http_client.hpp"
#include "shared/system/clock.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::uint32_t players_on_record = 100'000;
constexpr std::uint32_t round_size = 1024;
constexpr std::uint32_t kills_a_round = 20 * round_size;

std::string summary(std::vector<Duration> times) {
    std::ranges::sort(times);
    const auto in_ms = [](Duration time) { return std::chrono::duration<double, std::milli>(time).count(); };
    return fmt::format("median {:.2f} ms, worst {:.2f}", in_ms(times[times.size() / 2]), in_ms(times.back()));
}

net::PublicKey key_of(std::uint32_t player) {
    std::minstd_rand random(player + 1);
    net::PublicKey key;
    for (std::uint8_t& byte : key.bytes) byte = static_cast<std::uint8_t>(random() >> 8);
    return key;
}

// Players `first`, `first + stride` and so on, who all play long enough to hold their names.
records::RoundResult made_up_round(std::uint32_t first, std::uint32_t stride) {
    std::minstd_rand random(first + 1);
    records::RoundResult result{.id = first, .ended = std::chrono::system_clock::now(), .class_names = {"fighter"}};
    for (std::uint32_t i = 0; i < round_size; ++i) {
        const std::uint32_t player = (first + i * stride) % players_on_record;
        result.standings.push_back({.entry = {.name = fmt::format("Player {}", player)},
                                    .key = key_of(player),
                                    .stats = {.id = match::ParticipantId{i + 1}, .time_by_class = {Ticks(1h)}}});
    }
    for (std::uint32_t i = 0; i < kills_a_round; ++i) {
        match::Standing& killer = result.standings[random() % round_size];
        ++killer.entry.score.kills;
        result.kills.push_back({killer.stats.id, result.standings[random() % round_size].stats.id});
    }
    return result;
}

void fill_records(const fs::path& folder) {
    const log::Log log;
    records::RecordStore store(folder, log);
    store.database().write([&] {
        for (std::uint32_t first = 0; first < players_on_record; first += round_size) {
            records::add_round(store.database(), made_up_round(first, 1), 30min);
        }
    });
    store.refresh_names();

    std::vector<Duration> costs;
    for (std::uint32_t first = 0; first < 5; ++first) {
        records::RoundResult result = made_up_round(first, players_on_record / round_size);
        const Duration before = thread_cpu_time();
        store.save(std::move(result), {.regular_after = 30min});
        costs.push_back(thread_cpu_time() - before);
    }
    fmt::print("Saving a round of {}, CPU time off the tick: {}\n", round_size, summary(costs));
    fmt::print("records.db has {} MB\n", fs::file_size(folder / "records.db") / 1'000'000);
}

void measure_leaderboard(const fs::path& folder) {
    const status::StatusBoard board;
    const status::HttpEndpoint endpoint({net::loopback_host, 0}, board, folder);
    const std::vector<std::map<std::string, std::string>> requests = {
        {}, {{"by", "kills"}}, {{"offset", "99900"}}, {{"limit", "200"}}, {{"key", net::to_string(key_of(4242))}}};
    for (const auto& parameters : requests) {
        std::string path = "/leaderboard";
        for (const auto& [name, value] : parameters) path += fmt::format("?{}={}", name, value);
        std::vector<Duration> costs;
        std::vector<Duration> waits;
        for (int i = 0; i < 21; ++i) {
            const Duration before = thread_cpu_time();
            std::ignore = status::answer_leaderboard({.parameters = parameters}, folder);
            costs.push_back(thread_cpu_time() - before);

            const Time asked = Clock::now();
            std::ignore = http::get("http://" + net::to_string(endpoint.address()) + path, {.max_bytes = 1 << 20});
            waits.push_back(Clock::now() - asked);
        }
        fmt::print("{:<26.26} CPU time: {}; over HTTP: {}\n", path, summary(costs), summary(waits));
    }
}

// Observers hear of a round's end in order, so two of these enclose the others.
struct Stopwatch final : match::MatchObserver {
    void on_round_end(const sight::Sight& /*sight*/) override { readings.push_back(thread_cpu_time()); }

    std::vector<Duration> readings;
};

void measure_round_ends(const fs::path& folder, std::size_t people, Duration round_length) {
    settings::ServerSettings settings{.match = MatchRig::endless(), .data_dir = folder};
    settings.match.max_players = round_size;
    settings.match.fill = round_size;
    MatchRig rig(settings.match);
    for (std::size_t i = 0; i < people; ++i) rig.connect({.name = fmt::format("A longer name {:>4}", i)}).frame = 33ms;
    rig.run_until([&] { return std::ranges::all_of(rig.players, &RigPlayer::playing); }, 5min);

    settings.match.round.time_limit = std::chrono::round<Ticks>(round_length);
    settings.match.round.results = 1s;
    rig.match.change_settings(settings.match);
    rig.match.next_round();

    const log::Log log(log::LogFormat::json, [](const std::string& /*line*/) {});
    Stopwatch start;
    Stopwatch stop;
    host::MatchLog match_log(log);
    rig.match.add_observer(start);
    rig.match.add_observer(match_log);
    records::Records records(rig.match, settings, [] { return "replay.fpr"; }, log);
    rig.match.add_observer(records);
    rig.match.add_observer(stop);
    constexpr std::size_t rounds = 3;
    rig.run_until([&] { return stop.readings.size() == rounds; }, 10min);

    std::vector<Duration> costs;
    costs.reserve(rounds);
    for (std::size_t i = 0; i < rounds; ++i) costs.push_back(stop.readings.at(i) - start.readings.at(i));
    fmt::print("The end of a round of {} ({} people, {} kills), CPU time on the tick: {}\n",
               rig.match.standings().size(), people, rig.match.kills().size(), summary(costs));
}

}  // namespace
}  // namespace farplane

int main() {
    using namespace farplane;
    const ScratchFolder folder;
    fill_records(folder.path());
    measure_leaderboard(folder.path());
    measure_round_ends(folder.path(), 1, std::chrono::seconds(20));
    measure_round_ends(folder.path(), round_size, std::chrono::seconds(1));
}
