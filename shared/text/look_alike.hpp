#pragma once

#include <array>
#include <string>
#include <string_view>

namespace farplane::inline text {

// A skeleton is a text in which every letter is replaced by one standard letter of the same shape, as Unicode's
// security standard (UTS 39) defines it. "Mara" has the same skeleton in Latin and in Cyrillic letters.
//
// A text has two, because letter case changes shapes: "Ian" passes for "lan" as it is written, and for "ian" in lower
// case. Both ignore width, spacing and invisible characters, and both are empty for a text that shows nothing.
using Skeletons = std::array<std::string, 2>;

[[nodiscard]] Skeletons skeletons_of(std::string_view text);

// Whether a reader could take one text for the other.
[[nodiscard]] bool look_alike(const Skeletons& a, const Skeletons& b);

}  // namespace farplane::inline text
