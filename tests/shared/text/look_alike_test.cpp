#include "shared/text/look_alike.hpp"

#include <gtest/gtest.h>

namespace farplane::inline text {
namespace {

bool alike(std::string_view a, std::string_view b) { return look_alike(skeletons_of(a), skeletons_of(b)); }

TEST(LookAlike, LettersOfAnotherScriptPassForLatinOnes) {
    EXPECT_TRUE(alike("Mara", "M\u0430r\u0430"));
    EXPECT_TRUE(alike("Zoe", "\u0396\u03BFe"));
    EXPECT_TRUE(alike("Bill", "Bi1I"));
    EXPECT_TRUE(alike("Tom", "T0rn"));
}

TEST(LookAlike, LetterCaseHidesNothing) {
    EXPECT_TRUE(alike("Mara", "mARA"));
    EXPECT_TRUE(alike("Ian", "lan"));
    EXPECT_TRUE(alike("Ian", "ian"));
    // Cyrillic Ve and Em look Latin only as capitals.
    EXPECT_TRUE(alike("bob", "\u0412O\u0412"));
    EXPECT_TRUE(alike("mara", "\u041C\u0430r\u0430"));
    EXPECT_TRUE(alike("Пилот", "пИЛОТ"));
}

TEST(LookAlike, WidthAndBlanksHideNothing) {
    for (const char* name : {"Ａｃｅ", "A\u200Dce", "Ace \u200D", "Ace\u2800", "\u3164 Ace"})
        EXPECT_TRUE(alike("Ace", name)) << name;
    for (const char* blank : {"", "\u200D", "\u2800 \u200D"}) EXPECT_EQ(skeletons_of(blank), Skeletons{});
}

TEST(LookAlike, DifferentNamesStayDifferent) {
    EXPECT_FALSE(alike("Mara", "Mira"));
    EXPECT_FALSE(alike("ian", "lan"));
    EXPECT_FALSE(alike("René", "Rene"));
    EXPECT_FALSE(alike("bot-10", "bot-11"));
    EXPECT_FALSE(alike("Пилот", "Pilot"));
    EXPECT_FALSE(alike("a\xFF", "a"));
}

}  // namespace
}  // namespace farplane::inline text
