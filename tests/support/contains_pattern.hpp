#pragma once

#include <gmock/gmock.h>

#include <string>

namespace farplane {

// Matches text in which a regular expression is found. gMock's own matcher has no classes or groups on Windows.
[[nodiscard]] testing::Matcher<const std::string&> contains_pattern(const std::string& pattern);

}  // namespace farplane
