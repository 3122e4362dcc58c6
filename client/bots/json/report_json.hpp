#pragma once

#include <filesystem>
#include <string>

#include "client/bots/report/report.hpp"

namespace farplane::bots {

inline constexpr int report_format = 2;

// The figures for people and scripts, and under "raw" the counts and histograms that they came from.
[[nodiscard]] std::string report_json(const Report& report);

// Of this version or any earlier one. Throws BadInput.
[[nodiscard]] Report load_report(const std::filesystem::path& file);

}  // namespace farplane::bots
