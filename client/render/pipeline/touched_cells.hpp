#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "client/render/framebuffer.hpp"

namespace farplane::render {

// Where in the frame anything may be drawn. Space is mostly empty, and there a band's words are left alone. A row of
// cells is one word, with a bit for each cell.
class TouchedCells {
public:
    static constexpr int height_bits = 2;

    void reset(Size frame) {
        constexpr int least_width_bits = 5;
        const auto per_cell = static_cast<unsigned>(frame.width - 1) / cells_across;
        width_bits_ = std::max(least_width_bits, static_cast<int>(std::bit_width(per_cell)));
        rows_.assign(static_cast<std::size_t>((frame.height - 1) >> height_bits) + 1, 0);
    }

    // The area is in the frame, and not empty.
    void mark(Rect area) {
        const std::uint64_t cells = cells_over(area.x, area.right());
        const auto last = static_cast<std::size_t>((area.bottom() - 1) >> height_bits);
        for (auto row = static_cast<std::size_t>(area.y >> height_bits); row <= last; ++row) rows_[row] |= cells;
    }

    void mark(const TouchedCells& other) {
        for (std::size_t row = 0; row < rows_.size(); ++row) rows_[row] |= other.rows_[row];
    }

    // The bits of the cells that hold some columns of pixels, and of those that are marked in a row of pixels.
    [[nodiscard]] std::uint64_t cells_over(int left, int right) const {
        return (std::uint64_t{2} << ((right - 1) >> width_bits_)) - (std::uint64_t{1} << (left >> width_bits_));
    }
    [[nodiscard]] std::uint64_t marked_in(int y) const { return rows_[static_cast<std::size_t>(y >> height_bits)]; }

    [[nodiscard]] int width_bits() const { return width_bits_; }

private:
    static constexpr unsigned cells_across = 64;

    int width_bits_ = 0;
    std::vector<std::uint64_t> rows_;
};

}  // namespace farplane::render
