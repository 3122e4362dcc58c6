#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/log/log.hpp"

// The events of the log that a webhook can post, and the sentence that each becomes.
namespace farplane::webhook {

// When more happens than a channel takes, routine lines are left out first.
enum class Priority : std::uint8_t { routine, important };

// Plain text, which is escaped only when it is sent.
struct Line {
    std::string text;
    Priority priority{};
};

[[nodiscard]] std::vector<std::string> postable_events();

// Nothing for an event that is not postable, or for a case of one that is not for a channel, such as team chat. No
// sentence holds a key or an address.
[[nodiscard]] std::optional<Line> line_for(std::string_view event, log::Log::Fields fields);

}  // namespace farplane::webhook
