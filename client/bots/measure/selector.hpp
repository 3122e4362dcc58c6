#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/bots/measure/measurements.hpp"

namespace farplane::bots {

// Chooses groups or stages by their names, in any letter case.
struct NameFilter {
    std::vector<std::string> included;  // with none, every name is
    std::vector<std::string> excluded;

    [[nodiscard]] bool takes_all() const { return included.empty() && excluded.empty(); }
    [[nodiscard]] bool takes(std::string_view name) const;

    // Throws BadInput if it has a name that is none of these, or takes none of them. `what` is "group" or "stage".
    void check_against(std::span<const std::string> names, std::string_view what) const;
};

// The part of a run that a threshold is about, written as in {group=slow,stage!=rush}.
struct Selector {
    NameFilter groups;
    NameFilter stages;

    // What the chosen groups measured.
    [[nodiscard]] Period groups_in(const Period& period) const;
};

// Reads the selector in a folded text, if there is one, and removes it with its braces. Throws BadInput.
[[nodiscard]] Selector cut_selector(std::string& text);

// Empty for one that takes everything.
[[nodiscard]] std::string to_string(const Selector& selector);

}  // namespace farplane::bots
