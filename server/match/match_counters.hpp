#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shared/protocol/refusal.hpp"

namespace farplane::match {

// What a client sent that was dropped or clamped.
enum class Offence : std::uint8_t { malformed, flood, future_input, view_lag };
inline constexpr std::array<std::string_view, 4> offence_names{"malformed_message", "flood", "future_input",
                                                               "view_lag"};

// Totals since the match was made.
struct MatchCounters {
    std::uint64_t ticks = 0;
    std::uint64_t skipped_ticks = 0;  // given up after a stall
    std::uint64_t rounds = 0;
    std::uint64_t joins = 0;
    std::uint64_t resumes = 0;
    std::uint64_t lost_links = 0;
    std::uint64_t missed_inputs = 0;  // ticks on which a player's last input had to be repeated
    std::uint64_t kills = 0;
    std::array<std::uint64_t, offence_names.size()> offences{};
    std::array<std::uint64_t, static_cast<std::size_t>(protocol::Refusal::last) + 1> refusals{};

    [[nodiscard]] std::uint64_t& count(Offence offence) { return offences[static_cast<std::size_t>(offence)]; }
    [[nodiscard]] std::uint64_t count(Offence offence) const { return offences[static_cast<std::size_t>(offence)]; }
};

}  // namespace farplane::match
