#pragma once

#include <cstddef>
#include <cstdint>

namespace farplane::sim {

// The most guns, kinds of ordnance or utilities that one class can offer.
inline constexpr std::size_t max_offers = 16;

// What a pilot has chosen to carry, as positions in the class's lists of what it offers. The defaults are the standard
// loadout of any class, and a position past the end of its list stands for the first. So any Loadout is safe.
struct Loadout {
    std::uint8_t gun = 0;
    std::uint8_t second_gun = 1;
    std::uint8_t ordnance = 0;
    std::uint8_t utility = 0;

    [[nodiscard]] constexpr std::uint8_t gun_in_use(bool is_second) const { return is_second ? second_gun : gun; }

    friend constexpr bool operator==(const Loadout&, const Loadout&) = default;
};

}  // namespace farplane::sim
