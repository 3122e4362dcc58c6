#pragma once

#include <vector>

#include "client/render/canvas.hpp"

namespace farplane::render {

// Smooth colour over a whole frame, such as a nebula, from a coarse grid of samples. Painting interpolates between
// them, and dithers both the shade and the choice between two ramps.
class DitheredGradient {
public:
    static constexpr int smallest_cell = 4;
    static constexpr int largest_cell = 64;
    static constexpr int full_brightness = 16 * brightest_shade;
    static constexpr int full_mix = 255;

    struct Sample {
        std::uint8_t brightness = 0;  // In sixteenths of a shade.
        std::uint8_t mix = 0;         // 0 is all the first ramp, full_mix all the second.
    };

    DitheredGradient() = default;

    // Sample (column, row) lies at pixel (column * cell, row * cell). The cell is a power of two.
    DitheredGradient(Size frame, int cell, mesh::Ramp first, mesh::Ramp second);

    [[nodiscard]] int cell() const { return cell_; }
    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] Sample& at(int column, int row) {
        return samples_[static_cast<std::size_t>(row * columns_ + column)];
    }

    [[nodiscard]] const Sample& at(int column, int row) const {
        return samples_[static_cast<std::size_t>(row * columns_ + column)];
    }

    // Paints all of the canvas's clip(). The canvas has the size given above.
    void paint(const Canvas& canvas) const;

private:
    int cell_ = 0;
    int columns_ = 0;
    int rows_ = 0;
    mesh::Ramp first_{};
    mesh::Ramp second_{};
    std::vector<Sample> samples_;
};

}  // namespace farplane::render
