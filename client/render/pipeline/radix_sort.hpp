#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace farplane::render {

// Sorts by the top 24 bits of each item's `key`, smallest first. Equal ones keep their order.
template <typename Item>
void radix_sort(std::vector<Item>& items, std::vector<Item>& scratch) {
    constexpr std::size_t passes = 3;
    const auto digit = [](const Item& item, std::size_t pass) { return (item.key >> (8 * (pass + 1))) & 0xFF; };
    if (items.size() < 2) return;

    std::array<std::array<std::uint32_t, 256>, passes> starts{};
    for (const Item& item : items) {
        ++starts[0][digit(item, 0)];
        ++starts[1][digit(item, 1)];
        ++starts[2][digit(item, 2)];
    }
    scratch.resize(items.size());
    for (std::size_t pass = 0; pass < passes; ++pass) {
        if (starts[pass][digit(items.front(), pass)] == items.size()) continue;
        std::uint32_t sum = 0;
        for (std::uint32_t& start : starts[pass]) sum += std::exchange(start, sum);
        for (const Item& item : items) scratch[starts[pass][digit(item, pass)]++] = item;
        items.swap(scratch);
    }
}

}  // namespace farplane::render
