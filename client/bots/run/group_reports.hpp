#pragma once

#include "client/bots/plan/scenario.hpp"
#include "client/bots/report/report.hpp"

namespace farplane::bots {

// Records what the scenario's groups are set to do, in words that are the same whenever their settings are.
void add_groups(Report& report, const Scenario& scenario);

}  // namespace farplane::bots
