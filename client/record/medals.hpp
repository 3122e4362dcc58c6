#pragma once

#include <span>
#include <string_view>

#include "client/record/career.hpp"

namespace farplane::record {

// Earned once, when one figure of a career reaches a goal, and then kept for good.
struct Medal {
    std::string_view name;  // as it is stored, so it may never change
    std::string_view title;
    std::string_view deed;
    std::int64_t goal = 0;
    std::int64_t (*progress)(const Career&) = nullptr;
};

[[nodiscard]] std::span<const Medal> all_medals();

}  // namespace farplane::record
