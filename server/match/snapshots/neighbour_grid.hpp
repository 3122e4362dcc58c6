#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/math/vec3.hpp"
#include "shared/sim/ids.hpp"

namespace farplane::match {

// A position in steps of 2 units, which fits 16 bits, and whose squared distances fit 32.
struct CoarsePoint {
    static constexpr int shift = Fixed::fraction_bits + 1;
    static constexpr int across_the_world = 28'000;  // steps, from corner to corner

    std::int16_t x = 0;
    std::int16_t y = 0;
    std::int16_t z = 0;

    [[nodiscard]] static CoarsePoint of(Vec3 v) {
        const auto steps = [](Fixed c) { return static_cast<std::int16_t>(c.raw >> shift); };
        return {steps(v.x), steps(v.y), steps(v.z)};
    }
};

[[nodiscard]] inline std::int32_t squared_distance(CoarsePoint a, CoarsePoint b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

// Entities sorted into the cells of a grid, so that those near a point are found without looking at the rest. The grid
// is fitted to the entities each time: it covers just their bounding box, with about one cell for each.
class NeighbourGrid {
public:
    // An id, and in the top bit whether the entity is alive.
    class Tag {
    public:
        Tag() = default;
        Tag(EntityId id, bool alive) : bits_(static_cast<std::uint16_t>(index_of(id) | (alive ? alive_bit : 0))) {}

        [[nodiscard]] EntityId id() const { return static_cast<EntityId>(bits_ & (alive_bit - 1)); }
        [[nodiscard]] bool alive() const { return bits_ >= alive_bit; }

    private:
        static constexpr std::size_t alive_bit = 0x8000;
        static_assert(sim::max_entities < alive_bit);

        std::uint16_t bits_ = 0;
    };

    struct Entry {
        CoarsePoint point;
        Tag tag;
    };

    struct Found {
        std::int32_t squared_distance = 0;
        Tag tag;
    };

    void build(std::span<const Entry> entries);

    // Those within `radius` steps, in no order. The result is in `storage`.
    [[nodiscard]] std::span<const Found> gather(CoarsePoint centre, int radius, std::vector<Found>& storage) const;

    [[nodiscard]] std::size_t size() const { return tags_.size(); }

private:
    struct Axis {
        int low = 0;
        int cells_per_step = 0;  // in 16.16
    };

    [[nodiscard]] std::size_t cell_along(std::size_t axis, int coordinate) const;
    [[nodiscard]] std::size_t cell_of(CoarsePoint point) const;
    Found* gather_row(std::size_t begin, std::size_t end, CoarsePoint centre, std::int32_t squared_radius,
                      Found* found) const;

    std::size_t side_ = 1;
    std::array<Axis, 3> axes_;

    // By cell, with x changing fastest. The coordinates have a block of padding at the end.
    std::array<std::vector<std::int16_t>, 3> coordinates_;
    std::vector<Tag> tags_;
    std::vector<std::uint16_t> starts_{0, 0};   // where each cell's entries begin, and then their end
    std::vector<std::uint16_t> cell_of_entry_;  // kept only for its memory
};

}  // namespace farplane::match
