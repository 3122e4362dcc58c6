#pragma once

#include <string>

#include "shared/sight/sight.hpp"

namespace farplane::view {

// Null for anything but a ship whose seat is taken.
[[nodiscard]] const sight::RosterEntry* pilot_of(const sight::Sight& sight, EntityId id);

// A pilot's name, or what kind of thing it is.
[[nodiscard]] std::string name_of(const sight::Sight& sight, EntityId id);

[[nodiscard]] std::string_view team_name(Team team);

// "840", "2.4k"
[[nodiscard]] std::string range_text(Fixed range);

// "4:07", rounded up.
[[nodiscard]] std::string clock_text(Ticks time);

// "1st", "12th", "1022nd"
[[nodiscard]] std::string ordinal(int place);

}  // namespace farplane::view
