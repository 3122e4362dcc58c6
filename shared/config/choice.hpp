#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::config {

// The position of a word, typed in any letter case, among lower-case names. Throws BadInput, with the nearest name.
template <typename Names>
[[nodiscard]] std::size_t parse_choice(std::string_view word, const Names& names) {
    const auto found = std::ranges::find(names, folded(word));
    if (found == names.end()) throw BadInput("there is no \"" + std::string(word) + '"' + suggestion(word, names));
    return static_cast<std::size_t>(found - names.begin());
}

}  // namespace farplane::config
