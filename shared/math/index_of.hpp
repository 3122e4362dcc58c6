#pragma once

#include <cstddef>

namespace farplane::inline math {

// The number of an id or an enum, to look it up in a table.
template <typename Id>
[[nodiscard]] constexpr std::size_t index_of(Id id) {
    return static_cast<std::size_t>(id);
}

}  // namespace farplane::inline math
