#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace farplane::bots {

// The true value is within `margin` of `value`, at some confidence.
struct Estimate {
    double value = 0;
    double margin = 0;
};

inline constexpr std::size_t fewest_samples = 4;

// The mean of the samples without their highest and lowest fifths, so that a few wild ones do not move it. Its margin
// is Tukey and McLaughlin's. `risk` is the chance that the truth lies outside that. It needs `fewest_samples`.
[[nodiscard]] Estimate trimmed_mean(std::vector<double> samples, double risk);

// The value that Student's t exceeds, on either side, with this chance.
[[nodiscard]] double student_t_limit(std::size_t degrees_of_freedom, double risk);

// The chance that a fair coin splits `a + b` events at least as unevenly as that.
[[nodiscard]] double chance_of_split(std::uint64_t a, std::uint64_t b);

}  // namespace farplane::bots
