// The CPU time of the simulation's step and of the AI, by the number of ships.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "shared/system/clock.hpp"
#include "tests/support/ai_match.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane {
namespace {

using std::chrono::seconds;

// As with real clients, every shot is judged in the past.
constexpr Ticks view_lag{12};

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

double mean(const std::vector<double>& samples) {
    return std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
}

sim::Rules rules_for(sim::ModeId mode, int ships, std::uint64_t seed) {
    return built_in_rules(
        {.mode = mode, .seed = seed, .expected_players = static_cast<std::uint16_t>(ships), .score_limit = 1'000'000});
}

// Returns the mean of a step.
double time_battle(const Scenario& scenario, int ships, std::uint64_t seed) {
    AiMatch match(rules_for(scenario.mode, ships, seed));
    match.fill(ships, scenario.orders);
    match.delay_sights(view_lag);
    std::vector<double> steps;
    std::size_t shots = 0;
    for (Ticks time{}; time < seconds(30); ++time) {
        match.fly();
        const double step = microseconds_of([&] { match.step(); });
        // Otherwise half of a crowd is on its way back from spawning.
        if (scenario.orders == pilot::Orders::crowd) match.gather_new_ships(pilot::crowd_radius);
        if (time < seconds(15)) continue;
        steps.push_back(step);
        shots += match.world.shots.size();
    }

    match.delay_sights({});
    std::vector<double> pilots;
    for (Ticks time{}; time < seconds(3); ++time) {
        pilots.push_back(microseconds_of([&] { match.fly(); }));
        match.step();
    }
    std::ranges::sort(steps);
    fmt::print("{:<12}{:>6}{:>10.0f}{:>10.0f}{:>8}{:>16.2f}\n", scenario.name, ships, mean(steps),
               steps[steps.size() * 99 / 100], shots / steps.size(), mean(pilots) / ships);
    return mean(steps);
}

void time_round_change(int ships, std::uint64_t seed) {
    std::optional<AiMatch> match;
    const double setting_up = microseconds_of([&] {
        match.emplace(rules_for(built_in_mode::deathmatch, ships, seed));
        match->fill(ships);
    });
    double worst = 0;
    for (Ticks time{}; time < seconds(2); ++time) {
        match->fly();
        worst = std::max(worst, microseconds_of([&] { match->step(); }));
    }
    fmt::print("A new round of {} ships: {:.0f} us to set up, and {:.0f} us for the worst step while they spawn\n",
               ships, setting_up, worst);
}

}  // namespace
}  // namespace farplane

int main() {
    using namespace farplane;
    const std::uint64_t seed = std::random_device()();
    fmt::print("Seed {}\n{:<12}{:>6}{:>10}{:>10}{:>8}{:>16}\n", seed, "battle", "ships", "step us", "p99 us", "shots",
               "AI us a ship");
    for (const Scenario& scenario : {Scenario{"deathmatch", built_in_mode::deathmatch, pilot::Orders::fight},
                                     Scenario{"assault", built_in_mode::assault, pilot::Orders::fight},
                                     Scenario{"packed", built_in_mode::deathmatch, pilot::Orders::crowd}}) {
        time_battle(scenario, 8, seed);
        const double small = time_battle(scenario, 128, seed);
        const double large = time_battle(scenario, 1024, seed);
        time_battle(scenario, 2400, seed);
        fmt::print("{}: 1,024 ships cost {:.1f} times 128 (target: at most 12)\n", scenario.name, large / small);
    }
    time_round_change(1024, seed);
}
