#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/content/content_pack.hpp"

namespace farplane::content {

// Stands for no rule set wherever one is chosen by name.
inline constexpr std::string_view standard_rules = "standard";

// Changes to the content that hold for one round, such as instagib. They are baked into a whole pack, so that a client
// needs to know nothing of them. It has the same modes and arenas as the standard pack, in the same order.
struct RuleSet {
    std::string name;
    std::string title;
    std::string description;
    std::shared_ptr<const ContentPack> pack;
};

// All that a server has read from the assets and its mods, and can make a round from.
struct Library {
    std::shared_ptr<const ContentPack> pack;  // under the standard rules
    std::vector<RuleSet> rule_sets;

    [[nodiscard]] const sim::Content& content() const { return *pack->content; }

    // Null if there is none of that name, as for the empty one.
    [[nodiscard]] const RuleSet* find_rule_set(std::string_view name) const;

    // A rule set's name as it was typed, or an empty one for `standard_rules`. Throws BadInput for an unknown one.
    [[nodiscard]] std::string parse_rule_set(std::string_view word) const;
};

}  // namespace farplane::content
