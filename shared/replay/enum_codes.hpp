#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "shared/replay/record.hpp"
#include "shared/sight/sight.hpp"
#include "shared/sim/data/content.hpp"

// The numbers by which replays store enums. They are the format's own, so an enum can be reordered freely. A new value
// goes at the end of its list here, and nothing in a list ever moves.

namespace farplane::replay {

template <typename Enum>
struct EnumCodes {
    std::array<Enum, kind_count<Enum>> values;  // a value's code is its position
    std::size_t count_in_format_1 = 0;
};

template <typename Enum, std::size_t Count>
[[nodiscard]] consteval EnumCodes<Enum> codes_for(const std::array<Enum, Count>& values,
                                                  std::size_t count_in_format_1) {
    static_assert(Count == kind_count<Enum>, "give the enum's new value a code, at the end of its list");
    return {values, count_in_format_1};
}

inline constexpr auto contact_kind_codes =
    codes_for(std::array{ContactKind::ship, ContactKind::missile, ContactKind::flare, ContactKind::pickup,
                         ContactKind::turret, ContactKind::generator, ContactKind::core, ContactKind::beacon},
              8);
inline constexpr auto event_kind_codes =
    codes_for(std::array{EventKind::gun_hit, EventKind::missile_hit, EventKind::collision, EventKind::pickup,
                         EventKind::kill, EventKind::detonation, EventKind::beacon_taken, EventKind::beacon_dropped,
                         EventKind::beacon_returned, EventKind::beacon_captured, EventKind::objective_destroyed},
              11);
inline constexpr auto pickup_kind_codes = codes_for(std::array{PickupKind::repair, PickupKind::ammunition}, 2);
inline constexpr auto weapon_kind_codes = codes_for(std::array{WeaponKind::gun, WeaponKind::missile}, 2);
inline constexpr auto mode_codes =
    codes_for(std::array{ModeId::deathmatch, ModeId::teams, ModeId::capture, ModeId::assault}, 4);
inline constexpr auto team_codes = codes_for(std::array{Team::none, Team::red, Team::blue}, 3);
inline constexpr auto phase_codes =
    codes_for(std::array{Phase::warm_up, Phase::playing, Phase::results, Phase::over}, 4);
inline constexpr auto ending_codes =
    codes_for(std::array{Ending::none, Ending::score, Ending::objective, Ending::time}, 4);
inline constexpr auto seat_codes = codes_for(std::array{SeatState::empty, SeatState::human, SeatState::ai, SeatState::away}, 4);
inline constexpr auto channel_codes =
    codes_for(std::array{ChatChannel::all, ChatChannel::team, ChatChannel::server}, 3);

template <typename Io, typename Enum>
void choice(Io& io, Transferred<Io, Enum> value, const EnumCodes<Enum>& codes) {
    const std::size_t count = io.format() == Format::v1 ? codes.count_in_format_1 : codes.values.size();
    auto code = static_cast<std::size_t>(std::ranges::find(codes.values, value) - codes.values.begin());
    list_index(io, code, count);
    if constexpr (Io::reading) value = codes.values[code];
}

}  // namespace farplane::replay
