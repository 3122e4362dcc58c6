#include "shared/content/library.hpp"

#include <algorithm>

#include "shared/config/choice.hpp"

namespace farplane::content {

const RuleSet* Library::find_rule_set(std::string_view name) const {
    const auto found = std::ranges::find(rule_sets, name, &RuleSet::name);
    return found != rule_sets.end() ? &*found : nullptr;
}

std::string Library::parse_rule_set(std::string_view word) const {
    std::vector<std::string> names = sim::names_of(rule_sets);
    names.emplace_back(standard_rules);
    const std::size_t index = config::parse_choice(word, names);
    return index < rule_sets.size() ? names[index] : "";
}

}  // namespace farplane::content
