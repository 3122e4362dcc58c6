#include "server/match/seats/ai_fill.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "shared/sight/sight_builder.hpp"

namespace farplane::match {
namespace {

// Stars, which suit any number of languages and offend in none.
constexpr std::array<std::string_view, 32> call_signs{
    "Vega",    "Rigel",  "Altair", "Deneb",   "Sirius", "Antares", "Capella", "Mira",    "Castor", "Pollux", "Spica",
    "Mizar",   "Alcor",  "Algol",  "Canopus", "Maia",   "Electra", "Merope",  "Procyon", "Saiph",  "Nunki",  "Hadar",
    "Regulus", "Thuban", "Kochab", "Enif",    "Sabik",  "Atria",   "Avior",   "Naos",    "Izar",   "Wezen"};

}  // namespace

void AiFill::adjust() {
    if (skill_ != settings_.fill_skill) {
        skill_ = settings_.fill_skill;
        for (const ShipId id : seats_.ids()) {
            Seat& seat = seats_[id];
            if (seat.ai && !seat.scripted) seat.ai = std::make_unique<pilot::Pilot>(skill_, pilot_seeds_.next());
        }
    }

    const std::size_t fill = std::min(settings_.fill, sim::max_ships);
    const std::size_t wanted = fill - std::min(seats_.player_count(), fill);
    while (seats_.ai_count() > wanted) seats_.free(teams_.spare_ai());
    while (seats_.ai_count() < wanted) {
        const std::size_t first_call_sign = settings_.round.seed % call_signs.size();
        const std::size_t turn = first_call_sign + seats_.player_count() + seats_.ai_count();
        seats_.add_ai(call_signs[turn % call_signs.size()], pilot::Pilot(skill_, pilot_seeds_.next()));
    }
}

void AiFill::fly(const sight::SightBuilder& sight_builder, Tick tick, const sim::TaskRunner& tasks) {
    tasks.for_each_range(seats_.size(), [&](sim::TaskRunner::Range range) {
        sight::Sight sight;
        for (std::size_t i = range.begin + (range.begin + tick.raw) % 2; i < range.end; i += 2) {
            const auto id = static_cast<ShipId>(i);
            pilot::Pilot* pilot = seats_[id].ai.get();
            if (pilot != nullptr)
                seats_.inputs()[i] = pilot->fly(sight_builder.sight_of(id, pilot->scope_wanted(), sight));
        }
    });
}

}  // namespace farplane::match
