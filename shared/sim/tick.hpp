#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace farplane::sim {

inline constexpr int ticks_per_second = 60;

using Ticks = std::chrono::duration<std::int32_t, std::ratio<1, ticks_per_second>>;

// A moment of the simulation. It wraps, so only ticks within a year of each other can be compared.
struct Tick {
    std::uint32_t raw = 0;

    friend constexpr bool operator==(Tick, Tick) = default;
    friend constexpr auto operator<=>(Tick a, Tick b) { return (a - b).count() <=> 0; }
    friend constexpr Ticks operator-(Tick a, Tick b) { return Ticks(static_cast<std::int32_t>(a.raw - b.raw)); }
    friend constexpr Tick operator+(Tick a, Ticks b) { return {a.raw + static_cast<std::uint32_t>(b.count())}; }
    friend constexpr Tick operator-(Tick a, Ticks b) { return {a.raw - static_cast<std::uint32_t>(b.count())}; }

    constexpr Tick& operator++() { return *this = *this + Ticks(1); }
};

}  // namespace farplane::sim

// Every layer counts in ticks, so they need no prefix.
namespace farplane {
using sim::Tick;
using sim::Ticks;
}  // namespace farplane
