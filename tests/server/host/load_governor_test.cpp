#include "server/host/load_governor.hpp"

#include <gmock/gmock.h>

namespace farplane::host {
namespace {

using namespace std::chrono_literals;
using protocol::Shedding;
using testing::HasSubstr;

struct Governor : testing::Test {
    // `demand` is how many cores the match would take with nothing shed. A quarter of that cannot be shed.
    void run(Duration length, double demand, std::size_t clients = 1000) {
        constexpr Duration tick = 16'667us;
        constexpr std::array kept_by_step{1.0, 0.92, 0.55, 0.43};
        for (const Time end = now + length; now < end; now += tick) {
            const double busy =
                std::min(demand * kept_by_step[index_of(governor.shedding())] / governor.threads(), 1.0);
            const auto work = std::chrono::duration_cast<Duration>(tick * busy);
            governor.record(now, {work, work, clients, clients}, limits);
        }
    }

    std::vector<std::string> lines;
    log::Log log{log::LogFormat::text, [this](std::string line) { lines.push_back(std::move(line)); }};
    LoadGovernor governor{log};
    LoadGovernor::Limits limits{.cores = 4};
    Time now;
};

TEST_F(Governor, KeepsOneThreadForALightLoad) {
    run(1min, 0.4);
    EXPECT_EQ(governor.threads(), 1);
    EXPECT_THAT(lines, testing::IsEmpty());
}

TEST_F(Governor, AddsThreadsRatherThanShedAndDropsThemAfterwards) {
    run(2s, 1.5);
    EXPECT_EQ(governor.threads(), 3);
    run(1min, 0.2);
    EXPECT_EQ(governor.threads(), 1);
    EXPECT_THAT(lines, testing::Each(HasSubstr("info threads")));
}

TEST_F(Governor, UsesAsManyThreadsAsItIsToldTo) {
    limits.threads = 2;
    run(1min, 0.1);
    EXPECT_EQ(governor.threads(), 2);
    run(2s, 2.2);
    EXPECT_EQ(governor.threads(), 2);
    EXPECT_EQ(governor.shedding(), Shedding::half_rate);
}

TEST_F(Governor, ShedsInOrderWithinTwoSecondsAndRecoversByItself) {
    limits.cores = 1;
    run(2s, 2);
    EXPECT_THAT(lines, testing::ElementsAre(HasSubstr("warning shedding step=distant_updates"),
                                            HasSubstr("step=half_rate"), HasSubstr("step=third_rate")));
    run(5min, 2);
    EXPECT_EQ(lines.size(), 3U);

    run(12s, 0.5);
    EXPECT_EQ(governor.shedding(), Shedding::none);
    EXPECT_THAT(lines.back(), HasSubstr("info shedding_over"));
}

TEST_F(Governor, ShedsForAQuotaThoughTheLoopIsMostlyIdle) {
    limits.cores = 0.25;
    run(3s, 0.3);
    EXPECT_EQ(governor.threads(), 1);
    EXPECT_EQ(governor.shedding(), Shedding::half_rate);
}

TEST_F(Governor, ShedsNothingForOneStallOrForAFewClients) {
    limits.cores = 1;
    run(1s, 0.2);
    governor.record(now, {.wall = 2s, .clients = 1000}, limits);
    now += 2s;
    run(2s, 0.2);
    run(10s, 3, 8);
    EXPECT_THAT(lines, testing::IsEmpty());
}

}  // namespace
}  // namespace farplane::host
