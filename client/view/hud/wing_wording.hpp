#pragma once

#include <string>
#include <string_view>

#include "shared/sight/sight.hpp"

namespace farplane::view {

struct CallWords {
    std::string_view sentence;  // "Attack my target"
    std::string_view tag;       // "ATTACK"
};

[[nodiscard]] CallWords words_for(sim::CallKind kind);

// What to do and where, in a few words: "Hold BRIDGE", "Destroy generator".
[[nodiscard]] std::string order_text(const sight::Sight& sight, const sim::Objective& objective);

}  // namespace farplane::view
