#pragma once

#include <string>

#include "client/bots/compare/comparison.hpp"
#include "client/bots/report/summary.hpp"

namespace farplane::bots {

// Its last finding is the verdict.
[[nodiscard]] Summary summarise(const Comparison& comparison);

[[nodiscard]] std::string comparison_html(const Comparison& comparison);
[[nodiscard]] std::string comparison_json(const Comparison& comparison);

// A case for each row, which fails if that has got worse.
[[nodiscard]] std::string comparison_junit(const Comparison& comparison);

}  // namespace farplane::bots
