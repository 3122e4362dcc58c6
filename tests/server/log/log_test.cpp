#include "server/log/log.hpp"

#include <gmock/gmock.h>

namespace farplane::log {
namespace {

using namespace std::chrono_literals;

TEST(Log, NoticesAreErrorsInPlainWords) {
    std::vector<std::string> lines;
    const Log log = Log::notices([&](std::string line) { lines.push_back(std::move(line)); });
    log.warning("overloaded");
    log.error("bans_not_saved", {{"why", "the disk is full"}, {"result", "they last until the end"}});
    EXPECT_THAT(lines, testing::ElementsAre("bans not saved: the disk is full; they last until the end"));
}

TEST(Log, KeepsAnyTextWithinItsField) {
    std::string line;
    const auto write = [&](LogFormat format) {
        Log(format, [&](std::string text) {
            line = std::move(text);
        }).info("chat", {{"text", "a\" b=\\\n\x1B\xFF"}, {"id", 3}, {"as", "x"}});
        return line.substr(line.find("info"));
    };
    EXPECT_EQ(write(LogFormat::text), R"(info chat text="a\" b=\\ �" id=3 as=x)");
    EXPECT_EQ(write(LogFormat::json), R"(info","event":"chat","text":"a\" b=\\ �","id":3,"as":"x"})");
    EXPECT_EQ(utc_text(WallTime(1'709'251'199s)), "2024-02-29T23:59:59Z");
}

}  // namespace
}  // namespace farplane::log
