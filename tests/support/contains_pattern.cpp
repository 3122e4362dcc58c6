#include "tests/support/contains_pattern.hpp"

#include <regex>

namespace farplane {
namespace {

MATCHER_P(ContainsPattern, pattern, "") { return std::regex_search(arg, std::regex(pattern, std::regex::extended)); }

}  // namespace

testing::Matcher<const std::string&> contains_pattern(const std::string& pattern) { return ContainsPattern(pattern); }

}  // namespace farplane
