#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace farplane::render {

// One line's characters from left to right, by Unicode's bidirectional algorithm, with Arabic letters in their joined
// forms. Each mark still follows its letter. A line with no right-to-left letter comes back as it is.
[[nodiscard]] std::u32string in_drawing_order(std::u32string line);

// Whether the line's first letter is of a right-to-left script, so that the line begins at the right.
[[nodiscard]] bool reads_right_to_left(std::string_view line);

// For a name within a line: its direction then does not change the order of what is around it.
[[nodiscard]] std::string isolated(std::string_view name);

// How a character takes up room in a line.
enum class Spacing : std::uint8_t {
    apart,      // with a gap after it
    joined,     // touching its neighbours, as Arabic does
    mark,       // on the letter before it
    invisible,  // not at all
};

[[nodiscard]] Spacing spacing_of(char32_t character);

}  // namespace farplane::render
