#pragma once

#include "client/bots/run/run_driver.hpp"

namespace farplane::bots {

// Searches up to the scenario's peak, with trials as long as its first stage. The report gains the scenario's groups
// and thresholds, and those of a search.
void find_capacity(const Scenario& scenario, const Generator& generator, Report& report, Console& console);

}  // namespace farplane::bots
