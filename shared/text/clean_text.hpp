#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace farplane::inline text {

// Valid UTF-8 that cannot move a terminal's cursor, break a log's line or reverse what follows it. Bad bytes become
// U+FFFD, line breaks and tabs become spaces, and other control and direction characters are dropped.
[[nodiscard]] std::string printable(std::string_view text);

// A name or a chat line: printable, in normal form C, with single spaces between words and none at the ends, cut to
// `max_bytes` between whole characters as a reader sees them.
[[nodiscard]] std::string clean_text(std::string_view text, std::size_t max_bytes);

// Equal for texts that differ only in letter case, width or invisible characters.
[[nodiscard]] std::string folded(std::string_view text);

// Bad bytes become U+FFFD.
[[nodiscard]] std::u32string code_points(std::string_view text);
[[nodiscard]] std::string utf8(std::u32string_view code_points);

}  // namespace farplane::inline text
