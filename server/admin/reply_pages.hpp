#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Many RCON clients read only the first packet of a reply, so a long one can be asked for a page at a time.
namespace farplane::admin {

// With its last line, a page has under 4,000 bytes.
inline constexpr std::size_t page_text_bytes = 3800;

// One page of the reply to `command`, counted from 1, with a last line that says how to get the next. Pages end at line
// breaks where they can. Throws BadInput if there is no such page.
[[nodiscard]] std::string page_of(std::string_view reply, std::size_t number, std::string_view command);

// The longest start of the text that has at most `max_bytes` and ends with a whole UTF-8 character.
[[nodiscard]] std::string_view whole_characters(std::string_view text, std::size_t max_bytes);

}  // namespace farplane::admin
