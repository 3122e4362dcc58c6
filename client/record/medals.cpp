#include "client/record/medals.hpp"

#include <array>

namespace farplane::record {
namespace {

template <std::int64_t Totals::* Figure>
std::int64_t total(const Career& career) {
    return career.totals.*Figure;
}

template <Best Bests::* Figure>
std::int64_t best(const Career& career) {
    return (career.bests.*Figure).value;
}

template <sim::Job Paying>
std::int64_t pay(const Career& career) {
    return career.totals.points_for(Paying);
}

constexpr auto medal_table = std::to_array<Medal>({
    {"first_kill", "First blood", "Destroy an enemy.", 1, total<&Totals::kills>},
    {"first_win", "Victor", "Win a round.", 1, total<&Totals::wins>},
    {"streak_5", "Ace", "Destroy five enemies in one life.", 5, best<&Bests::streak>},
    {"streak_10", "Double ace", "Destroy ten enemies in one life.", 10, best<&Bests::streak>},
    {"accuracy_60", "Sharpshooter", "Finish a round of 50 shots or more with 60% hits.", 60, best<&Bests::accuracy>},
    {"assists_100", "Team player", "Assist in 100 kills.", 100, total<&Totals::assists>},
    {"strike_100", "Siege breaker", "Earn 100 points against hard points.", 100, pay<sim::Job::strike>},
    {"repair_100", "Lifeline", "Earn 100 points by repairing and rearming.", 100, pay<sim::Job::repair>},
    {"capture_100", "Vanguard", "Earn 100 points by captures.", 100, pay<sim::Job::capture>},
    {"defence_100", "Bulwark", "Earn 100 points in defence.", 100, pay<sim::Job::defence>},
    {"order_100", "Dependable", "Earn 100 points by following orders.", 100, pay<sim::Job::order>},
    {"awards_25", "Decorated", "Win 25 awards in debriefs.", 25, total<&Totals::awards>},
    {"rounds_50", "Veteran", "Finish 50 rounds.", 50, total<&Totals::rounds>},
    {"wins_100", "Champion", "Win 100 rounds.", 100, total<&Totals::wins>},
    {"kills_1000", "Scourge", "Destroy 1,000 enemies.", 1000, total<&Totals::kills>},
});

}  // namespace

std::span<const Medal> all_medals() { return medal_table; }

}  // namespace farplane::record
