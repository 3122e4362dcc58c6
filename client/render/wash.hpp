#pragma once

#include <vector>

#include "client/render/canvas.hpp"

namespace farplane {

// Smooth colour over a whole frame from a coarse grid of samples: a nebula, or a menu's gradient. Painting it
// interpolates and dithers with SIMD.
class Wash {
public:
    struct Sample {
        std::uint8_t brightness = 0;  // 16 to a shade; 240 and above is shade 15.
        std::uint8_t mix = 0;         // 0 is all the first ramp, 255 all the second.
    };

    Wash() = default;

    // Sample (column, row) lies at pixel (column * cell, row * cell). The cell is 4, 8, 16, 32 or 64 pixels.
    Wash(Size frame, int cell, Ramp first, Ramp second);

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
    Ramp first_{};
    Ramp second_{};
    std::vector<Sample> samples_;
};

}  // namespace farplane
