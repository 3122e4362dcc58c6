#pragma once

#include <filesystem>
#include <span>

#include "client/bots/report/report.hpp"

namespace farplane::bots {

// Joins the JSON files of generators that loaded the same servers at the same time. `more_thresholds` are tested on the
// whole. There must be a file. Throws BadInput for files whose sum would be a load that the server never had.
[[nodiscard]] Report merge_reports(std::span<const std::filesystem::path> files,
                                   std::span<const Threshold> more_thresholds = {});

}  // namespace farplane::bots
