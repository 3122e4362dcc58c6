#include "client/bots/measure/histogram.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace farplane::bots {
namespace {

// Delays below 128 us have a bin each. From there on, each doubling of the delay is cut into 64 bins of equal width, so
// a bin's middle is within 1% of anything in it. For example, 256 to 511 us has bins that are 4 us wide.
constexpr std::size_t bins_per_doubling = 64;
constexpr std::size_t exact_bins = 2 * bins_per_doubling;

// It keeps a rounding error from making 0.07 * 100 count as more than 7.
constexpr double rank_tolerance = 1e-6;

std::size_t bin_of(std::uint64_t micros) {
    const auto doublings = static_cast<std::size_t>(std::bit_width(micros / exact_bins));
    const std::uint64_t bin_widths = micros >> doublings;
    return doublings * bins_per_doubling + bin_widths;
}

std::uint64_t middle_of(std::size_t bin) {
    if (bin < exact_bins) return bin;
    const std::size_t doublings = bin / bins_per_doubling - 1;
    const std::uint64_t width = std::uint64_t{1} << doublings;
    const std::uint64_t start = (bin - doublings * bins_per_doubling) * width;
    return start + width / 2;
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
    const double rank = std::max(std::ceil(share * static_cast<double>(count_) - rank_tolerance), 1.0);
    std::uint64_t seen = 0;
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        seen += counts_[bin];
        if (static_cast<double>(seen) >= rank) return value_of(bin);
    }
    return max_;
}

std::chrono::duration<double, std::micro> Histogram::mean() const {
    std::chrono::duration<double, std::micro> sum{};
    for (const auto& [value, count] : bins()) sum += value * static_cast<double>(count);
    return sum / static_cast<double>(count_);
}

std::vector<Histogram::Bin> Histogram::bins() const {
    std::vector<Bin> filled;
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        if (counts_[bin] > 0) filled.push_back({value_of(bin), counts_[bin]});
    }
    return filled;
}

Histogram::Micros Histogram::value_of(std::size_t bin) const {
    const bool holds_the_maximum = bin + 1 == counts_.size();
    return holds_the_maximum ? max_ : Micros(middle_of(bin));
}

}  // namespace farplane::bots
