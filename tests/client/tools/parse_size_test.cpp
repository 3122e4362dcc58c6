#include "client/tools/parse_size.hpp"

#include <gtest/gtest.h>

#include "tests/support/error_text.hpp"

namespace farplane::tools {
namespace {

TEST(ParseSize, TakesOnlyTwoNumbersInRange) {
    EXPECT_EQ(parse_size("3840X2160"), (render::Size{3840, 2160}));
    for (const char* text : {"", "1920", "1920x", "319x200", "1920x1080x2", "-640x480", "99999999999x480"}) {
        EXPECT_NE(error_text([&] { std::ignore = parse_size(text); }), "no error") << text;
    }
}

}  // namespace
}  // namespace farplane::tools
