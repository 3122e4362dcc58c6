#include "client/render/text_direction.hpp"

#include <gtest/gtest.h>

#include <string>

#include "client/render/font.hpp"
#include "shared/text/clean_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::render {
namespace {

// Alef, bet, the point qamats, and an acute accent.
const std::u32string alef = U"\u05D0";
const std::u32string bet = U"\u05D1";
const std::u32string qamats = U"\u05B8";
const std::u32string acute = U"\u0301";

TEST(TextDirection, HebrewRunsFromTheRightAndNumbersInItDoNot) {
    EXPECT_EQ(in_drawing_order(alef + bet + U" 12 (x)!"), U"!(x) 12 " + bet + alef);
    EXPECT_EQ(in_drawing_order(U"hi " + alef + bet + U"!"), U"hi " + bet + alef + U"!");
    EXPECT_EQ(in_drawing_order(alef + qamats + bet), bet + alef + qamats);
    EXPECT_TRUE(reads_right_to_left(utf8(U"1. " + alef + U"x")));
    EXPECT_FALSE(reads_right_to_left(utf8(U"x" + alef)));
}

TEST(TextDirection, ArabicLettersJoin) {
    // Beh three times: its final, medial and initial forms.
    EXPECT_EQ(in_drawing_order(U"\u0628\u0628\u0628"), U"\uFE90\uFE92\uFE91");
}

TEST(TextDirection, ThaiAndHindiVowelsAreMarks) {
    EXPECT_EQ(spacing_of(U'\u0E34'), Spacing::mark);
    EXPECT_EQ(spacing_of(U'\u093F'), Spacing::mark);
}

TEST(TextDirection, AnIsolatedNameLeavesItsColonOnTheRight) {
    EXPECT_TRUE(in_drawing_order(code_points(isolated(utf8(alef + bet)) + ": ")).ends_with(U": "));
    EXPECT_EQ(isolated("Ada"), "Ada");
}

class ASmallUnifont : public testing::Test {
protected:
    // The box round all that is drawn, at scale 2, where a pixel is one of Unifont's.
    [[nodiscard]] Rect ink_of(const std::u32string& text) const {
        constexpr Size size{64, 32};
        Framebuffer frame(size);
        font.draw(Canvas(frame), {0, 8}, utf8(text), {.scale = 2});
        Point low{size.width, size.height};
        Point high{};
        for (int i = 0; const PaletteIndex pixel : frame.pixels()) {
            const Point at{i % size.width, i / size.width - 8};
            if (pixel != 0) low = {std::min(low.x, at.x), std::min(low.y, at.y)};
            if (pixel != 0) high = {std::max(high.x, at.x), std::max(high.y, at.y)};
            ++i;
        }
        return {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    }

    ScratchFolder folder;
    Font font{folder.write("font.hex",
                           "0301:18000000000000000000000000000000\n"  // two pixels in the top row
                           "05B8:00000000000000000000000000000018\n"  // and in the bottom row
                           "05D0:0000000000000000FF00000000000000\n"  // a bar
                           "05D1:00000000000000000000000000000000\n"  // nothing
                           "FE91:0000000000000000FF00000000000000\n"
                           "FE90:0000000000000000FF00000000000000\n")};
};

TEST_F(ASmallUnifont, TheFirstHebrewLetterIsDrawnOnTheRight) { EXPECT_EQ(ink_of(alef + bet).x, 10); }

TEST_F(ASmallUnifont, AMarkSitsOnItsLetterAndTakesNoRoom) {
    EXPECT_EQ(font.width(utf8(alef + qamats)), font.width(utf8(alef)));
    EXPECT_EQ(ink_of(alef + bet + qamats).x, 3);  // under the second letter, which is on the left
    const Rect plain = ink_of(U"X");
    const Rect accented = ink_of(U"X" + acute);
    EXPECT_EQ(accented.width, plain.width);
    EXPECT_EQ(accented.y, plain.y - 2);  // its one row, and one of gap
}

TEST_F(ASmallUnifont, JoinedLettersTouchAndJoinersDoNotShow) {
    EXPECT_EQ(ink_of(U"\u0628\u0628").width, 16);
    EXPECT_EQ(font.width(utf8(U"a\u200Db\uFE0F")), font.width("ab"));
}

}  // namespace
}  // namespace farplane::render
