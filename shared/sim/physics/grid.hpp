#pragma once

#include <cstdint>
#include <vector>

#include "shared/math/box.hpp"

namespace farplane::sim {

// The broad phase: numbered boxes, found by the boxes that they overlap. Its cells are 2^CellBits units wide and
// repeat every 32, so no box may be wider than 31 cells.
template <int CellBits>
class Grid {
public:
    void clear() {
        for (const Link& link : links_) heads_[link.slot] = no_link;
        links_.clear();
    }

    void insert(std::uint16_t item, const Box& box) {
        for_each_cell(box, [&](std::uint16_t slot, Cell) {
            links_.push_back({box, heads_[slot], slot, item});
            heads_[slot] = static_cast<std::uint32_t>(links_.size());
        });
    }

    // Calls visit(item) once for each item whose box overlaps this one.
    void for_each(const Box& box, const auto& visit) const {
        for_each_cell(box, [&](std::uint16_t slot, Cell cell) {
            for (std::uint32_t next = heads_[slot]; next != no_link;) {
                const Link& link = links_[next - 1];
                next = link.next;
                // Two boxes may share many cells, but only one holds the low corner of their overlap.
                if (overlap(link.box, box) && cell_of(clamped(box.low, link.box)) == cell) visit(link.item);
            }
        });
    }

private:
    static constexpr int side = 32;
    static constexpr std::uint32_t no_link = 0;

    struct Cell {
        int x, y, z;

        friend bool operator==(Cell, Cell) = default;
    };

    // Each cell is a list of these, counted from 1. A copy of the box saves a cache miss for each one passed over.
    struct Link {
        Box box;
        std::uint32_t next;
        std::uint16_t slot;
        std::uint16_t item;
    };

    static Cell cell_of(Vec3 p) { return {p.x.floor() >> CellBits, p.y.floor() >> CellBits, p.z.floor() >> CellBits}; }

    static void for_each_cell(const Box& box, const auto& visit) {
        const auto wrap = [](int coordinate) { return coordinate & (side - 1); };
        const Cell low = cell_of(box.low);
        const Cell high = cell_of(box.high);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    visit(static_cast<std::uint16_t>((wrap(z) * side + wrap(y)) * side + wrap(x)), Cell{x, y, z});
                }
            }
        }
    }

    std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(side * side * side, no_link);
    std::vector<Link> links_;
};

}  // namespace farplane::sim
