#pragma once

#include <string>
#include <vector>

#include "shared/bake/layers.hpp"

namespace farplane::bake {

// A rule set's file has a table for each data file that it changes: [ships.fighter] is a layer on ships/fighter.toml.
struct RuleSetLayers {
    std::string name;
    std::string title;
    std::string description;
    std::string place;         // of its topmost file
    bool is_built_in = false;  // no mod has a say in it
    LayersByFolder layers;     // a wildcard goes by the name "*"
};

// Leaves out, and reports, one whose files are not laid out as a rule set.
[[nodiscard]] std::vector<RuleSetLayers> read_rule_sets(const LayersByName& files, Report& report);

// What the content is read from, with a rule set's layers on top. `changes` is empty for the standard rules.
[[nodiscard]] Definitions define_content(const LayersByFolder& standard, const LayersByFolder& changes, Report& report);

}  // namespace farplane::bake
