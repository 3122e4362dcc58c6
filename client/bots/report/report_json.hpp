#pragma once

#include <filesystem>
#include <string>

#include "client/bots/report/report.hpp"

namespace farplane::bots {

// The figures for people and scripts, and under "raw" the counts and histograms that they came from.
[[nodiscard]] std::string report_json(const Report& report);

// Throws BadInput, also for the report of a capacity search, which cannot be merged.
[[nodiscard]] Report load_report(const std::filesystem::path& file);

}  // namespace farplane::bots
