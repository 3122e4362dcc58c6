#include "client/bots/histogram.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace farplane::bots {
namespace {

// Each doubling of the delay has 2^6 bins.
constexpr int precision_bits = 6;

std::size_t bin_of(std::uint64_t micros) {
    const int shift = std::max(static_cast<int>(std::bit_width(micros)) - precision_bits - 1, 0);
    return (static_cast<std::size_t>(shift) << precision_bits) + (micros >> shift);
}

std::uint64_t middle_of(std::size_t bin) {
    const std::size_t shift = std::max<std::size_t>(bin >> precision_bits, 1) - 1;
    return ((bin - (shift << precision_bits)) << shift) + (std::uint64_t{1} << shift) / 2;
}

}  // namespace

void Histogram::add(Duration delay, std::uint64_t count) {
    if (count == 0) return;
    const Micros value = std::clamp(std::chrono::duration_cast<Micros>(delay), Micros::zero(), longest);
    const std::size_t bin = bin_of(static_cast<std::uint64_t>(value.count()));
    if (bin >= counts_.size()) counts_.resize(bin + 1);
    counts_[bin] += count;
    count_ += count;
    max_ = std::max(max_, value);
}

void Histogram::add_stall(Duration wait, Duration interval) {
    wait = std::min<Duration>(wait, longest);
    do {
        add(wait);
        wait -= interval;
    } while (wait > interval / 2);
}

Histogram& Histogram::operator+=(const Histogram& other) {
    counts_.resize(std::max(counts_.size(), other.counts_.size()));
    for (std::size_t bin = 0; bin < other.counts_.size(); ++bin) counts_[bin] += other.counts_[bin];
    count_ += other.count_;
    max_ = std::max(max_, other.max_);
    return *this;
}

Histogram::Micros Histogram::percentile(double share) const {
    // The margin keeps 0.07 * 100 from counting as more than 7.
    const double rank = std::max(std::ceil(share * static_cast<double>(count_) - 1e-6), 1.0);
    std::uint64_t seen = 0;
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        seen += counts_[bin];
        if (static_cast<double>(seen) >= rank) return value_of(bin);
    }
    return max_;
}

std::vector<Histogram::Bin> Histogram::bins() const {
    std::vector<Bin> filled;
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        if (counts_[bin] > 0) filled.push_back({value_of(bin), counts_[bin]});
    }
    return filled;
}

Histogram::Micros Histogram::value_of(std::size_t bin) const {
    return bin + 1 == counts_.size() ? max_ : Micros(middle_of(bin));
}

}  // namespace farplane::bots
