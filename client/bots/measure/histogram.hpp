#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "shared/system/clock.hpp"

namespace farplane::bots {

// Holds any number of delays in at most 14 KB, each to within 1%. Results are kept as histograms because two of them
// can be added exactly, which two percentiles cannot.
class Histogram {
public:
    using Micros = std::chrono::microseconds;

    static constexpr Micros longest = std::chrono::hours(1);  // a longer delay counts as this

    struct Bin {
        Micros value{};
        std::uint64_t count = 0;
    };

    void add(Duration delay, std::uint64_t count = 1);

    // Adds a wait during which something was due every `interval`, as one sample for each thing that was held up. A
    // wait of 300 ms at an interval of 100 ms adds 300, 200 and 100 ms.
    void add_stall(Duration wait, Duration interval);

    Histogram& operator+=(const Histogram& other);

    [[nodiscard]] std::uint64_t count() const { return count_; }
    [[nodiscard]] Micros max() const { return max_; }

    // The least delay that this share of the samples do not exceed. There must be a sample.
    [[nodiscard]] Micros percentile(double share) const;

    // There must be a sample.
    [[nodiscard]] std::chrono::duration<double, std::micro> mean() const;

    // Adding these to an empty histogram gives an equal one.
    [[nodiscard]] std::vector<Bin> bins() const;

    friend bool operator==(const Histogram&, const Histogram&) = default;

private:
    [[nodiscard]] Micros value_of(std::size_t bin) const;

    std::vector<std::uint64_t> counts_;  // up to the bin of the maximum
    std::uint64_t count_ = 0;
    Micros max_{};
};

}  // namespace farplane::bots
