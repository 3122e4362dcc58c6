#pragma once

#include <array>
#include <bit>
#include <cstddef>

// A table with one row of traits for each value of an enum, such as ContactKind. The enum names its `last` value, and
// its rows are the cases of one switch, which returns std::nullopt for any other value.

namespace farplane::sim {

template <typename Kind>
inline constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::last) + 1;

// How many bits one kind takes on the wire.
template <typename Kind>
inline constexpr int kind_bits = static_cast<int>(std::bit_width(kind_count<Kind> - 1));

// False if a kind has no row, or if there is a row past `last`.
template <typename Kind, typename Row>
[[nodiscard]] consteval bool has_row_for_each_kind(Row (*row_of)(Kind)) {
    for (std::size_t i = 0; i < kind_count<Kind>; ++i) {
        if (!row_of(static_cast<Kind>(i))) return false;
    }
    return !row_of(static_cast<Kind>(kind_count<Kind>));
}

// The rows as an array that is indexed by kind.
template <typename Kind, typename Row>
[[nodiscard]] consteval auto make_kind_table(Row (*row_of)(Kind)) {
    std::array<typename Row::value_type, kind_count<Kind>> table{};
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = *row_of(static_cast<Kind>(i));
    return table;
}

}  // namespace farplane::sim
