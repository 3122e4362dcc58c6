#include "shared/config/nesting.hpp"

#include <gtest/gtest.h>

#include <string>

#include "shared/config/toml_value.hpp"
#include "tests/support/error_text.hpp"

namespace farplane::config {
namespace {

std::string repeated(std::string_view text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

std::string toml_error(const std::string& text) {
    return error_text([&] { std::ignore = TomlValue::parse(text, "f.toml"); });
}

std::string json_error(const std::string& text) {
    return error_text([&] { check_json_nesting(text); });
}

std::string dotted(int parts) { return repeated("a.", parts - 1) + "a"; }

// Each makes a document whose second line holds a value at the given depth.
using DeepToml = std::string (*)(int depth);
constexpr DeepToml deep_documents[] = {
    [](int depth) { return "\n" + dotted(depth) + " = 1.5"; },
    [](int depth) { return "\n" + repeated("'a' . ", depth - 1) + "\"a\" = 1"; },
    [](int depth) { return "\n[" + dotted(depth) + "]"; },
    [](int depth) { return "\n[[" + dotted(depth) + "]]"; },
    [](int depth) { return "[" + dotted(30) + "]\n" + dotted(depth - 30) + " = 1"; },
    [](int depth) { return "a = [\n" + repeated("[", depth - 2) + repeated("]", depth - 1); },
    [](int depth) { return "\na = " + repeated("{a = ", depth - 1) + "1" + repeated("}", depth - 1); },
    [](int depth) { return "\na = [[], {}, {b = 1, " + dotted(depth - 2) + " = 1}]"; },
    [](int depth) { return "b = '\\' # \"\n" + dotted(depth) + " = 1"; },
    [](int depth) { return "b = \"\"\"\\\"\"\"x\"\"\"\"\n" + dotted(depth) + " = 1"; },
    [](int depth) { return "b = ['''x''''', \"\", '#']\n" + dotted(depth) + " = 1"; },
};

TEST(Nesting, TomlMayBe64DeepAndNoDeeperHoweverItIsWritten) {
    for (const DeepToml document : deep_documents) {
        SCOPED_TRACE(document(64));
        EXPECT_EQ(toml_error(document(64)), "no error");
        EXPECT_EQ(toml_error(document(65)), "f.toml:2: is nested more than 64 levels deep");
        EXPECT_EQ(toml_error(document(100'000)), "f.toml:2: is nested more than 64 levels deep");
    }
}

TEST(Nesting, TomlThatIsOnlyLongOrFullOfPunctuationIsAccepted) {
    const std::string noise = repeated("[{a.", 100);
    EXPECT_EQ(toml_error("# " + noise + "\na = '" + noise + "'\n\"" + noise + "\" = \"\"\"\n" + noise + "\"\"\""),
              "no error");
    EXPECT_EQ(toml_error("a = [" + repeated("1.5, [2.5], {b.c = 3.5},\n", 100) + "]"), "no error");
    EXPECT_EQ(toml_error(repeated("[[a.b]]\nc.d = 1\n", 100)), "no error");
}

TEST(Nesting, JsonMayBe64DeepAndNoDeeper) {
    const std::string deepest = repeated(R"({"a":[)", 32) + repeated("]}", 32);
    EXPECT_EQ(json_error(deepest), "no error");
    EXPECT_EQ(json_error("[" + deepest + "]"), "is nested more than 64 levels deep");
    EXPECT_EQ(json_error(R"(["\\", "]]",)" + deepest + "]"), "is nested more than 64 levels deep");
    EXPECT_EQ(json_error(R"(["\")" + repeated("[", 100) + '"' + repeated(",[]", 100) + "]"), "no error");
}

}  // namespace
}  // namespace farplane::config
