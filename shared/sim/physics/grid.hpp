#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/math/box.hpp"
#include "shared/sim/task_runner.hpp"

namespace farplane::sim {

// A numbered box in 16 bytes, rounded outward to steps of two units. Each corner is one word with 15 bits for each axis
// and a guard bit above it, so that one subtraction compares all three.
class GridBox {
public:
    static constexpr int step_bits = 1;

    GridBox() = default;
    explicit GridBox(const Box& box, std::uint16_t item = 0)
        : low_(pack(box.low) | std::uint64_t{item} << item_shift), high_(pack(box.high) | guard_bits) {}

    [[nodiscard]] std::uint16_t item() const { return static_cast<std::uint16_t>(low_ >> item_shift); }

    // In steps from the lowest Fixed.
    [[nodiscard]] unsigned low(std::size_t axis) const { return (low_ >> (axis * axis_bits)) & largest_step; }
    [[nodiscard]] unsigned high(std::size_t axis) const { return (high_ >> (axis * axis_bits)) & largest_step; }

    // A guard bit survives a subtraction if nothing was borrowed from it.
    [[nodiscard]] bool overlaps(const GridBox& other) const {
        return ((high_ - other.low_) & (other.high_ - low_) & guard_bits) == guard_bits;
    }

private:
    static constexpr int axis_bits = 16;
    static constexpr int item_shift = 3 * axis_bits;
    static constexpr unsigned largest_step = 0x7FFF;
    static constexpr std::uint64_t guard_bits = 0x8000'8000'8000;

    static std::uint64_t pack(Vec3 point) {
        const auto steps = [](Fixed coordinate) -> std::uint64_t {
            constexpr std::uint32_t sign_bit = 0x8000'0000;
            return (static_cast<std::uint32_t>(coordinate.raw) ^ sign_bit) >> (Fixed::fraction_bits + step_bits);
        };
        return steps(point.x) | steps(point.y) << axis_bits | steps(point.z) << (2 * axis_bits);
    }

    std::uint64_t low_ = 0;
    std::uint64_t high_ = 0;
};

// The broad phase: finds the boxes that overlap a given one, or come within two units of it.
//
// Space is cut into cubic cells, and a box is listed in each that it touches. The cells repeat, so that there are only
// a few lists for each box however large the world is. A large grid is dealt out by its layers of cells into slabs,
// which separate tasks can build and search.
class Grid {
public:
    // Its cells are 256 units wide, or 2^cell_bits.
    Grid() = default;
    explicit Grid(int cell_bits) : cell_shift_(cell_bits - GridBox::step_bits) {}

    void build(std::span<const GridBox> boxes, const TaskRunner& tasks = {});

    // Calls visit(item) once for each.
    void for_each(const Box& box, const auto& visit) const {
        if (slabs_.empty()) return;
        const GridBox sought(box);
        for_each_cell(sought, [&](std::uint32_t cell) {
            for (const GridBox& listed : list_of(cell)) {
                if (listed.overlaps(sought) && first_shared_cell(listed, sought) == cell) visit(listed.item());
            }
        });
    }

    // A search of a grid that has left the cache waits twice: for where a list starts, and for the list. To overlap
    // those waits, call the first of these for many points, then the second, and then search. GCC drops a call
    // that only prefetches, unless it is inlined first.
    [[gnu::always_inline]] void prefetch_start(Vec3 point) const {
        if (!slabs_.empty()) __builtin_prefetch(start_of(cell_at(point)));
    }
    [[gnu::always_inline]] void prefetch_list(Vec3 point) const {
        if (!slabs_.empty()) __builtin_prefetch(list_of(cell_at(point)).data());
    }

    [[nodiscard]] std::size_t slab_count() const { return slabs_.size(); }

    // Calls visit(earlier, later) for items whose boxes overlap. Each such pair is in exactly one slab.
    void for_each_pair(std::size_t slab, const auto& visit) const {
        for (const std::uint32_t cell : slabs_[slab].shared_cells) {
            const std::span<const GridBox> list = list_of(cell);
            for (std::size_t later = 1; later < list.size(); ++later) {
                for (const GridBox& earlier : list.first(later)) {
                    if (earlier.overlaps(list[later]) && first_shared_cell(earlier, list[later]) == cell)
                        visit(earlier.item(), list[later].item());
                }
            }
        }
    }

private:
    // Its lists lie end to end, each in the order that the boxes were given.
    struct Slab {
        std::vector<std::uint32_t> starts;  // of each cell's list, and then the end of the last
        std::vector<GridBox> listed;
        std::vector<std::uint32_t> shared_cells;  // those that list more than one
    };

    // Along one axis. A box that is wider than the cells' period touches each just once.
    struct CellSpan {
        std::uint32_t first;
        std::uint32_t last;
    };

    // A cell's number is its x, y and z from the highest bits down, and the lowest bits of its z are its slab.
    struct Axis {
        std::uint32_t mask = 0;
        int shift = 0;

        [[nodiscard]] std::uint32_t part(std::uint32_t coordinate) const { return (coordinate & mask) << shift; }
    };

    void build_slab(std::span<const GridBox> boxes, std::uint32_t number);

    [[nodiscard]] CellSpan span_of(const GridBox& box, std::size_t axis) const {
        const std::uint32_t first = box.low(axis) >> cell_shift_;
        return {first, std::min(box.high(axis) >> cell_shift_, first + axes_[axis].mask)};
    }

    void for_each_cell_of_layer(const GridBox& box, std::uint32_t z, const auto& visit) const {
        const CellSpan xs = span_of(box, 0);
        const CellSpan ys = span_of(box, 1);
        for (std::uint32_t x = xs.first; x <= xs.last; ++x) {
            for (std::uint32_t y = ys.first; y <= ys.last; ++y)
                visit(axes_[0].part(x) | axes_[1].part(y) | axes_[2].part(z));
        }
    }

    void for_each_cell(const GridBox& box, const auto& visit) const {
        const CellSpan zs = span_of(box, 2);
        for (std::uint32_t z = zs.first; z <= zs.last; ++z) for_each_cell_of_layer(box, z, visit);
    }

    // Two boxes may share many cells, but only one holds the low corner of their overlap.
    [[nodiscard]] std::uint32_t first_shared_cell(const GridBox& a, const GridBox& b) const {
        const auto part = [&](std::size_t axis) {
            return axes_[axis].part(std::max(a.low(axis), b.low(axis)) >> cell_shift_);
        };
        return part(0) | part(1) | part(2);
    }

    [[nodiscard]] std::uint32_t cell_at(Vec3 point) const {
        const GridBox box(Box::at(point));
        return first_shared_cell(box, box);
    }

    [[nodiscard]] const Slab& slab_of(std::uint32_t cell) const { return slabs_[cell & ((1U << slab_bits_) - 1)]; }
    [[nodiscard]] const std::uint32_t* start_of(std::uint32_t cell) const {
        return &slab_of(cell).starts[cell >> slab_bits_];
    }
    [[nodiscard]] std::span<const GridBox> list_of(std::uint32_t cell) const {
        const GridBox* const listed = slab_of(cell).listed.data();
        return {listed + start_of(cell)[0], listed + start_of(cell)[1]};
    }

    int cell_shift_ = 8 - GridBox::step_bits;
    int slab_bits_ = 0;
    int cell_count_bits_ = 0;
    std::array<Axis, 3> axes_;
    std::vector<Slab> slabs_;
};

}  // namespace farplane::sim
