#include "client/bots/report/report.hpp"

#include <algorithm>

namespace farplane::bots {

void add_thresholds(Report& report, std::span<const Threshold> thresholds) {
    for (const Threshold& threshold : thresholds) {
        if (std::ranges::count(report.thresholds, threshold.text, &Threshold::text) == 0)
            report.thresholds.push_back(threshold);
    }
}

}  // namespace farplane::bots
