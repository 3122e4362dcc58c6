#include "server/arranged/match_plan.hpp"

#include <gmock/gmock.h>

#include "server/arranged/match_result.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::arranged {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

std::string key_text(char digit) { return '"' + std::string(64, digit) + '"'; }

const std::string three_rounds = "rounds = ['teams:belt', 'capture:thicket', 'assault:belt']\n";
const std::string teams = "[red]\nplayers = [" + key_text('1') + "]\n[blue]\nplayers = [" + key_text('2') + "]\n";

MatchPlan plan_of(const std::string& text) { return parse_plan(text, "m.toml", *built_in_library()); }

TEST(MatchPlan, NeedsOnlyRoundsAndPlayers) {
    const MatchPlan plan = plan_of(three_rounds + teams);
    EXPECT_EQ(plan.name, "Red v Blue");
    EXPECT_EQ(plan.rounds.at(1).arena, "thicket");
    EXPECT_EQ(plan.arrangement.team_size, 1U);
    EXPECT_EQ(plan.arrangement.spectator_delay, 30s);
    EXPECT_EQ(plan.arrangement.limits.time_limit, 15min);
    EXPECT_EQ(plan.arrangement.team_of(*net::parse_public_key(std::string(64, '2'))), Team::blue);
}

TEST(MatchPlan, AMistakeIsRefusedWithItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {teams, "the key \"rounds\" is missing"},
        {"rounds = []\n" + teams, "m.toml:1: \"rounds\" must have 1 to 25 items"},
        {"rounds = ['deathmatch:belt']\n" + teams, "m.toml:1: \"rounds\" is wrong: deathmatch has no teams"},
        {"rounds = ['teams']\n" + teams, "needs an arena"},
        {"rounds = ['teams:blet']\n" + teams, "did you mean \"belt\""},
        {three_rounds + "time_limt = '5m'\n" + teams, "m.toml:2: unknown key \"time_limt\" (did you mean"},
        {three_rounds + "spectator_delay = '1h'\n" + teams, "must be from 0s to 3m"},
        {three_rounds + "team_size = 2\n" + teams, "m.toml:2: \"team_size\" must be from 1 to 1"},
        {three_rounds + "[red]\nplayers = ['Ann']\n[blue]\n", "m.toml:3: \"players\" is wrong"},
        {three_rounds + "red.players = [" + key_text('1') + "]\nblue.players = [" + key_text('1') + "]",
         "who is on red already"},
        {three_rounds + "red.players = [" + key_text('1') + ", " + key_text('2') + "]\nblue.players = [" +
             key_text('3') + "]",
         "say how many of each fly"},
    };
    for (const auto& mistake : cases) {
        EXPECT_THAT(error_text([&] { (void)plan_of(mistake.first); }), HasSubstr(mistake.second));
    }
}

TEST(MatchPlan, OnlyATomlFileIsRead) {
    const ScratchFolder folder;
    const auto secret = folder.write("rcon-password", "hunter2");
    EXPECT_THAT(error_text([&] { (void)load_plan(secret, *built_in_library()); }), HasSubstr("ends in .toml"));
}

// Each letter is a round: r for red, b for blue, and - for a draw.
std::string next_arena(const MatchPlan& plan, std::string_view winners) {
    MatchResult result;
    for (const char letter : winners) {
        if (letter == '-') {
            result.rounds.push_back({Team::none});
        } else {
            result.rounds.push_back({letter == 'r' ? Team::red : Team::blue});
        }
    }
    const std::optional<settings::RoundSpec> next = next_round_of(plan, result);
    return next ? next->arena : "over";
}

TEST(MatchRounds, EndWhenATeamCannotBeCaught) {
    const MatchPlan plan = plan_of(three_rounds + teams);
    EXPECT_EQ(next_arena(plan, "r"), "thicket");
    EXPECT_EQ(next_arena(plan, "rr"), "over");
    EXPECT_EQ(next_arena(plan, "rb"), "belt");
    EXPECT_EQ(next_arena(plan, "b-"), "belt");
    EXPECT_EQ(next_arena(plan, "b-r"), "over");
    EXPECT_EQ(next_arena(plan_of(three_rounds + "play_all = true\n" + teams), "rr"), "belt");
}

TEST(MatchRounds, ATiebreakIsPlayedWhileTheTeamsAreLevelButNotForEver) {
    const MatchPlan plan = plan_of(three_rounds + "tiebreak = 'teams:harbour'\n" + teams);
    EXPECT_EQ(next_arena(plan, "rbr"), "over");
    EXPECT_EQ(next_arena(plan, "rb-"), "harbour");
    EXPECT_EQ(next_arena(plan, "rb-----"), "harbour");
    EXPECT_EQ(next_arena(plan, "rb--b"), "over");
    EXPECT_EQ(next_arena(plan, "rb------"), "over");
}

}  // namespace
}  // namespace farplane::arranged
