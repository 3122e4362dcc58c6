// The CPU time of the simulation's step and of the AI, by the number of ships, and how much of it threads can share.
// Usage: bench_tick [SEED [BATTLE]].

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <thread>

#include "shared/system/thread_pool.hpp"
#include "tests/support/ai_match.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane {
namespace {

using std::chrono::seconds;

// As with real clients, every shot is judged in the past, and not all by the same amount.
constexpr Ticks view_lag{12};
constexpr int lag_spread = 6;  // ticks, either way

struct Scenario {
    std::string_view name;
    sim::ModeId mode{};
    pilot::Orders orders{};
};

double microseconds_of(const auto& work) {
    const Duration start = thread_cpu_time();
    work();
    return std::chrono::duration<double, std::micro>(thread_cpu_time() - start).count();
}

sim::Rules rules_for(sim::ModeId mode, int ships, std::uint64_t seed) {
    return built_in_rules(
        {.mode = mode, .seed = seed, .expected_players = static_cast<std::uint16_t>(ships), .score_limit = 1'000'000});
}

// The cost of some work, tick after tick.
class Meter {
public:
    explicit Meter(const ThreadPool& pool) : pool_(pool) {}

    void measure(const auto& work) {
        in_tasks_ -= pool_.task_times().all;
        samples_.push_back(microseconds_of(work));
        in_tasks_ += pool_.task_times().all;
    }

    [[nodiscard]] double mean() const { return total() / static_cast<double>(samples_.size()); }
    [[nodiscard]] double serial_percent() const {
        return 100 * (1 - std::chrono::duration<double, std::micro>(in_tasks_).count() / total());
    }
    [[nodiscard]] double p99() {
        std::ranges::sort(samples_);
        return samples_[samples_.size() * 99 / 100];
    }

private:
    [[nodiscard]] double total() const { return std::reduce(samples_.begin(), samples_.end()); }

    const ThreadPool& pool_;
    std::vector<double> samples_;
    Duration in_tasks_{};
};

// Returns what a ship costs in a tick, with its pilot deciding in every second one, as on a server.
double time_battle(const Scenario& scenario, int ships, std::uint64_t seed) {
    ThreadPool pool(1);
    AiMatch match(rules_for(scenario.mode, ships, seed));
    match.tasks = sim::TaskRunner::on(pool);
    match.fill(ships, scenario.orders);
    const auto play = [&](Ticks length, Meter& pilots, Meter& steps) {
        for (Ticks time{}; time < length; ++time) {
            pilots.measure([&] { match.fly(); });
            for (int i = 0; sim::Input& input : match.inputs)
                input.view_lag = view_lag + Ticks(i++ % (2 * lag_spread + 1) - lag_spread);
            steps.measure([&] { match.step(); });
            // Otherwise half of a crowd is on its way back from spawning.
            if (scenario.orders == pilot::Orders::crowd) match.gather_new_ships(pilot::crowd_radius);
        }
    };
    Meter unused(pool);
    Meter steps(pool);
    Meter pilots(pool);
    match.delay_sights(view_lag);
    play(seconds(14), unused, unused);
    play(seconds(6), unused, steps);
    const std::size_t shots = match.world.shots.size();

    // Reading the clock for each task costs a little, so the serial shares are measured apart.
    Meter shared_steps(pool);
    Meter shared_pilots(pool);
    match.delay_sights({});
    play(seconds(1), pilots, unused);
    pool.start_timing();
    play(seconds(1), shared_pilots, shared_steps);

    fmt::print("{:<18}{:>6}{:>8}{:>9.0f}{:>8.0f}{:>10.3f}{:>7.1f}%{:>10.3f}{:>7.1f}%\n", scenario.name, ships, shots,
               steps.mean(), steps.p99(), steps.mean() / ships, shared_steps.serial_percent(), pilots.mean() / ships,
               shared_pilots.serial_percent());
    return (steps.mean() + pilots.mean() / 2) / ships;
}

// How long after a run begins a helper starts on it, after a tick's rest or straight after another run.
void time_waking(Duration rest) {
    constexpr int runs = 100;
    ThreadPool pool(2);
    std::vector<double> waits;
    for (int run = 0; run < runs; ++run) {
        std::this_thread::sleep_for(rest);
        std::atomic<bool> helped = false;
        const Time began = Clock::now();
        pool.run(2, [&](int task) {
            if (task == 1) {
                waits.push_back(std::chrono::duration<double, std::micro>(Clock::now() - began).count());
                helped = true;
            }
            while (!helped) std::this_thread::yield();
        });
    }
    std::ranges::sort(waits);
    fmt::print("A helper that has rested {} ms starts after {:.1f} us, and {:.0f} us at p90\n",
               rest / std::chrono::milliseconds(1), waits[runs / 2], waits[runs * 9 / 10]);
}

void time_round_change(int ships, std::uint64_t seed) {
    std::optional<AiMatch> match;
    const double setting_up = microseconds_of([&] {
        match.emplace(rules_for(built_in_mode::deathmatch, ships, seed));
        match->fill(ships);
    });
    double worst = 0;
    for (Ticks time{}; time < seconds(3); ++time) {
        match->fly();
        worst = std::max(worst, microseconds_of([&] { match->step(); }));
    }
    fmt::print("A new round of {} ships: {:.0f} us to set up, and {:.0f} us for the worst step while they spawn\n",
               ships, setting_up, worst);
}

}  // namespace
}  // namespace farplane

int main(int argc, char** argv) {
    using namespace farplane;
    const std::uint64_t seed = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : std::random_device()();
    const std::string_view only = argc > 2 ? argv[2] : "";
    constexpr int full = sim::max_players;
    fmt::print("Seed {}; microseconds of CPU time\n{:<18}{:>6}{:>8}{:>9}{:>8}{:>10}{:>8}{:>10}{:>8}\n", seed, "battle",
               "ships", "shots", "step", "p99", "a ship", "serial", "a pilot", "serial");
    for (const Scenario& scenario : {Scenario{"deathmatch", built_in_mode::deathmatch, pilot::Orders::fight},
                                     Scenario{"assault", built_in_mode::assault, pilot::Orders::fight},
                                     Scenario{"packed-deathmatch", built_in_mode::deathmatch, pilot::Orders::crowd},
                                     Scenario{"packed-assault", built_in_mode::assault, pilot::Orders::crowd}}) {
        if (!only.empty() && only != scenario.name) continue;
        time_battle(scenario, 128, seed);
        const double small = time_battle(scenario, 1024, seed);
        const double large = time_battle(scenario, full, seed);
        fmt::print("{}: a ship and its pilot cost {:.2f} times as much among 10,000 as among 1,024\n", scenario.name,
                   large / small);
    }
    if (!only.empty()) return 0;
    time_round_change(1024, seed);
    time_round_change(full, seed);
    time_waking(std::chrono::milliseconds(0));
    time_waking(std::chrono::milliseconds(10));
}
