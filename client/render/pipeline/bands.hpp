#pragma once

#include <span>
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
    struct Bin;

public:
    void reset(BandLayout layout) {
        shift_ = layout.shift;
        bins_.resize(static_cast<std::size_t>(layout.count));
        for (Bin& bin : bins_) bin.next = bin.items.data();
    }

    // A view for adding, which a loop can keep in registers.
    class Adder {
    public:
        explicit Adder(Bins& bins) : bins_(bins.bins_.data()), shift_(bins.shift_) {}

        // Adds an item to every band from `first_row` to `last_row`, which are both in the frame. `write` fills it in
        // where it will stay, because copying one that was just built elsewhere stalls the processor.
        [[gnu::always_inline]] void add(int first_row, int last_row, const auto& write) const {
            Bin* bin = bins_ + (first_row >> shift_);
            const Bin* const last = bins_ + (last_row >> shift_);
            do {
                write(bin->append());
            } while (bin++ != last);
        }

    private:
        Bin* bins_;
        int shift_;
    };

    [[nodiscard]] std::span<const Item> operator[](int band) const {
        const Bin& bin = bins_[static_cast<std::size_t>(band)];
        return {bin.items.data(), bin.next};
    }

private:
    struct Bin {
        Item& append() {
            if (next == items.data() + items.size()) grow();
            // The bins outgrow the cache, and there are too many for the processor to see where each is going.
            constexpr int bytes_ahead = 256;
            __builtin_prefetch(reinterpret_cast<const char*>(next) + bytes_ahead, 1);
            return *next++;
        }
        [[gnu::noinline, gnu::cold]] void grow() {
            const std::size_t used = items.size();
            items.resize(2 * used + 16);
            next = items.data() + used;
        }

        std::vector<Item> items;
        Item* next = nullptr;
    };

    int shift_ = 0;
    std::vector<Bin> bins_;
};

}  // namespace farplane::render
