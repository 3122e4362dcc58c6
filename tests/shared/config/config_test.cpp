#include <gtest/gtest.h>

#include "shared/config/quantity.hpp"
#include "shared/config/toml_value.hpp"
#include "tests/support/error_text.hpp"

namespace farplane::config {
namespace {

using namespace std::chrono_literals;

std::string problem_with(std::string_view text) {
    return error_text([&] {
        const TomlValue file = TomlValue::parse(text, "server.toml");
        (void)file["max_players"].integer(1, 1024);
        if (const auto mode = file.find("mode")) (void)mode->choice(std::vector<std::string>{"teams", "capture"});
        if (const auto spawn = file.find("spawn")) (void)(*spawn)["at"].vec3(0.1_fx, 10_fx);
        file.reject_unknown_keys();
    });
}

TEST(Toml, AcceptsAByteOrderMarkCrlfAndAnyLetterCaseInAChoice) {
    EXPECT_EQ(problem_with("\xEF\xBB\xBFmax_players = 8\r\n\r\nmode = 'TEAMS'\r\nspawn.at = [0.1, 1, 10]"), "no error");
}

TEST(Toml, NamesTheFileTheLineAndTheCure) {
    EXPECT_EQ(problem_with("\nmax_player = 8"),
              R"(server.toml:2: unknown key "max_player" (did you mean "max_players"?))");
    EXPECT_EQ(problem_with(""), R"(server.toml:1: the key "max_players" is missing)");
    EXPECT_EQ(problem_with("max_players = '8'"),
              R"(server.toml:1: "max_players" must be a whole number, without quotes)");
    EXPECT_EQ(problem_with("max_players = 0"), R"(server.toml:1: "max_players" must be from 1 to 1024, not 0)");
    EXPECT_EQ(problem_with("max_players = 8\nmode = 'golf'"),
              R"(server.toml:2: "mode" cannot be "golf" (choose from teams, capture))");
    EXPECT_EQ(problem_with("max_players = 8\n[spawn]\nat = [1, 1, 11]"),
              R"(server.toml:3: "at" must be from 0.1 to 10, not 11)");
    EXPECT_EQ(problem_with("max_players = 8\n[spawn]\nat = [1, 1, 1]\nfacing = 2"),
              R"(server.toml:4: unknown key "facing" (choose from at))");
    EXPECT_TRUE(problem_with("\n\nmax_players = = 8").starts_with("server.toml:3: "));
}

TEST(Toml, QuotedTextReadsBack) {
    const std::string text = "a \"b\" \\ 'c'\n日本";
    EXPECT_EQ(TomlValue::parse("key = " + toml_quoted(text), "x")["key"].text(), text);
}

TEST(Quantity, DurationsNeedAUnit) {
    EXPECT_EQ(parse_duration("200ms"), 200ms);
    EXPECT_EQ(parse_duration("1.5 S"), 1500ms);
    EXPECT_EQ(parse_duration("1h30m"), 90min);
    EXPECT_EQ(parse_duration("0"), 0s);
    for (const char* bad : {"", "10", "-1s", "s", "10x", "infs", "nans", "1,5s", "99999d"}) {
        EXPECT_THROW((void)parse_duration(bad), BadInput) << bad;
    }
    EXPECT_EQ(format_duration(90min + 250ms), "1h30m250ms");
}

TEST(Quantity, ASharePastOneNeedsItsPercentSign) {
    EXPECT_DOUBLE_EQ(parse_fraction("5%"), 0.05);
    EXPECT_DOUBLE_EQ(parse_fraction("0.25"), 0.25);
    for (const char* bad : {"", "5", "101%", "-1%", "5%%", "nan"})
        EXPECT_THROW((void)parse_fraction(bad), BadInput) << bad;
}

}  // namespace
}  // namespace farplane::config
