#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "server/match/name_rule.hpp"

namespace farplane::match {

// The names in use. Two that look alike, in any letter case, count as one.
class NameRegister {
public:
    // The wanted name, cleaned, and numbered if it is taken or is not theirs to use: "Ace (2)". An AI has no key.
    [[nodiscard]] std::string take(std::string_view wanted, const std::optional<net::PublicKey>& key = {});
    void release(std::string_view name);

    void set_rule(NameRule rule) { rule_ = std::move(rule); }

private:
    // Takes the name unless it looks like one in use, or the rule forbids it.
    bool claim(std::string_view name, const std::optional<net::PublicKey>& key);

    NameRule rule_;
    std::set<std::string> skeletons_;  // Of every name in use.
    std::size_t count_ = 0;
};

}  // namespace farplane::match
