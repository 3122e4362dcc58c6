#include "client/bots/compare/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>

namespace farplane::bots {
namespace {

constexpr std::size_t trimmed_one_in = 5;

double mean_of(std::span<const double> samples) {
    return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

// The chance that |t| is below sqrt(degrees) * tan(angle). For whole degrees of freedom that is a finite series in the
// angle's cosine: Abramowitz and Stegun, 26.7.3 and 26.7.4.
double chance_within(double angle, std::size_t degrees) {
    const double cosine = std::cos(angle);
    const bool is_odd = degrees % 2 == 1;
    double term = is_odd ? cosine : 1;
    double series = 0;
    for (std::size_t power = degrees % 2; power + 2 <= degrees; power += 2) {
        series += term;
        term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
    }
    const double sum = std::sin(angle) * series;
    return is_odd ? (angle + sum) * 2 / std::numbers::pi : sum;
}

}  // namespace

Estimate trimmed_mean(std::vector<double> samples, double risk) {
    std::ranges::sort(samples);
    const std::size_t cut = samples.size() / trimmed_one_in;
    const std::span<const double> kept = std::span(samples).subspan(cut, samples.size() - 2 * cut);

    // The spread is of the samples with the cut ones moved in to the nearest that was kept.
    std::vector<double> winsorised = samples;
    for (double& sample : winsorised) sample = std::clamp(sample, kept.front(), kept.back());
    const double centre = mean_of(winsorised);
    double squares = 0;
    for (const double sample : winsorised) squares += (sample - centre) * (sample - centre);

    const std::size_t degrees = kept.size() - 1;
    const double standard_error = std::sqrt(squares / static_cast<double>(kept.size() * degrees));
    return {mean_of(kept), student_t_limit(degrees, risk) * standard_error};
}

double student_t_limit(std::size_t degrees_of_freedom, double risk) {
    constexpr int halvings = 50;
    double low = 0;
    double high = std::numbers::pi / 2;
    for (int i = 0; i < halvings; ++i) {
        const double middle = (low + high) / 2;
        if (chance_within(middle, degrees_of_freedom) < 1 - risk) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return std::sqrt(static_cast<double>(degrees_of_freedom)) * std::tan(low);
}

double chance_of_split(std::uint64_t a, std::uint64_t b) {
    const auto events = static_cast<double>(a + b);

    // With more, the exact sum would underflow, and the normal curve is as good.
    constexpr double most_summed = 1000;
    if (events > most_summed) {
        const double excess = std::abs(static_cast<double>(a) - static_cast<double>(b));
        return std::erfc(excess / std::sqrt(2 * events));
    }
    double chance_of_count = std::pow(0.5, events);
    double tail = 0;
    for (std::uint64_t count = 0; count <= std::min(a, b); ++count) {
        tail += chance_of_count;
        chance_of_count *= (events - static_cast<double>(count)) / static_cast<double>(count + 1);
    }
    return std::min(2 * tail, 1.0);
}

}  // namespace farplane::bots
