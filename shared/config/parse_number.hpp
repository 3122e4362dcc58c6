#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace farplane::config {

// Nothing unless the whole text is a decimal number from `low` to `high`.
template <typename Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text, Number low, Number high) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = error == std::errc{} && end == text.data() + text.size();
    return whole && value >= low && value <= high ? std::optional(value) : std::nullopt;
}

}  // namespace farplane::config
