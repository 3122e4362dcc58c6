#include "shared/sight/distance_histogram.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "shared/math/random.hpp"

namespace farplane::sight {
namespace {

TEST(DistanceHistogram, EachRadiusIsWithinOneBinPastWhatSortingGives) {
    constexpr std::array quotas{0, 28, 312, 999};
    Random random(1);
    for (int bits = 16; bits <= 30; ++bits) {
        DistanceHistogram<5, 0> histogram;
        std::vector<std::int32_t> distances;
        for (int i = 0; i < 1000; ++i) histogram.add(distances.emplace_back(random.between(0, 1 << bits)), 1);
        std::ranges::sort(distances);

        const auto radii = histogram.radii_exceeding(quotas);
        for (std::size_t i = 0; i < quotas.size(); ++i) {
            const std::int32_t exact = distances[static_cast<std::size_t>(quotas[i])];
            EXPECT_GT(radii[i], exact);
            EXPECT_LE(radii[i], exact + exact / 32 + 1);
        }
    }
}

TEST(DistanceHistogram, CountsWeightsAndHasNoLimitWithTooFewPoints) {
    DistanceHistogram<2, 0> histogram;
    histogram.add(10, 0);
    histogram.add(100, 4);  // in the bin from 96 to 111
    EXPECT_EQ(histogram.radii_exceeding(std::array{3, 4}), (std::array{112, histogram.unlimited}));
}

}  // namespace
}  // namespace farplane::sight
