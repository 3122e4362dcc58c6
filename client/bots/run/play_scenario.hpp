#pragma once

#include "client/bots/run/run_driver.hpp"

namespace farplane::bots {

// Plays the stages in turn. The report gains the scenario's groups and thresholds, and the standard thresholds.
void play_scenario(const Scenario& scenario, const Generator& generator, Report& report, Console& console);

}  // namespace farplane::bots
