// What a fighting bot costs apart from its socket: the network is in memory, and the clock is the benchmark's own.

#include <fmt/format.h>

#include "client/bots/play/bot_scheduler.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

void measure(std::size_t count, double light) {
    match::MatchSettings settings = MatchRig::endless();
    settings.max_players = count;
    settings.round.seed = 2032;
    MatchRig rig(settings);
    const std::vector<Group> groups{{.light = light}};
    const auto open_transport = [&](const net::LinkConditions& link, std::uint64_t) {
        return rig.network.client(link);
    };
    const BotContext context{.servers = {{.addresses = {MatchRig::address}, .open_transport = open_transport}}};
    BotScheduler scheduler(context, plan_bots(groups, count), 0, 1, rig.now);

    Time due;
    const auto play = [&](Duration length) {
        Duration cost{};
        const auto step = [&] {
            cost -= thread_cpu_time();
            while (rig.now >= due) due = scheduler.step([&] { return rig.now; });
            cost += thread_cpu_time();
            return false;
        };
        rig.run_until(step, length);
        return std::chrono::duration<double>(cost) / length;
    };
    scheduler.begin_stage({.count = count, .ramp = 4s}, 0, rig.now);
    const double joining = play(5s);
    play(5s);
    const double fighting = play(10s);
    fmt::print("{:>5} {:>6.0f}% {:>8.1f}% {:>8.1f}% {:>14.3f}\n", scheduler.status().front().playing, 100 * light,
               100 * joining, 100 * fighting, 1000 * fighting / static_cast<double>(count));
}

}  // namespace
}  // namespace farplane::bots

int main() {
    fmt::print("Share of a core\n bots   light   joining  fighting  ms/bot-second\n");
    for (const std::size_t count : {128U, 1024U}) {
        for (const double light : {0.0, 1.0}) farplane::bots::measure(count, light);
    }
}
