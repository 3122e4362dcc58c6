#pragma once

#include <vector>

namespace farplane::render {

// The frame cut into bands of 2^shift rows, few enough to stay in the cache while they are drawn.
struct BandLayout {
    int shift = 0;
    int count = 0;
};

// For each band, what touches it, in the order in which it was added.
template <typename Item>
class Bins {
public:
    void reset(BandLayout layout) {
        shift_ = layout.shift;
        bins_.resize(static_cast<std::size_t>(layout.count));
        for (std::vector<Item>& bin : bins_) bin.clear();
    }

    // Both rows are in the frame.
    void add(const Item& item, int first_row, int last_row) {
        auto band = static_cast<std::size_t>(first_row >> shift_);
        do {
            bins_[band].push_back(item);
        } while (band++ < static_cast<std::size_t>(last_row >> shift_));
    }

    [[nodiscard]] const std::vector<Item>& operator[](int band) const { return bins_[static_cast<std::size_t>(band)]; }

private:
    int shift_ = 0;
    std::vector<std::vector<Item>> bins_;
};

}  // namespace farplane::render
