#pragma once

#include <span>
#include <string>
#include <string_view>

namespace farplane::inline text {

[[nodiscard]] bool is_misspelling(std::string_view word, std::string_view intended);

// The end of an error about a word that is not one of `choices`: ` (did you mean "x"?)` where one is close, and
// otherwise ` (choose from a, b, c)`.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string> choices);
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> choices);

}  // namespace farplane::inline text
