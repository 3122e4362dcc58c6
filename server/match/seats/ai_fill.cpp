#include "server/match/seats/ai_fill.hpp"

#include <algorithm>

#include "server/match/seats/call_signs.hpp"
#include "shared/sight/sight_builder.hpp"

namespace farplane::match {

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

    // Each new pilot takes the first empty seat, and that seat's name.
    for (std::size_t seat = 0; seats_.ai_count() < wanted; ++seat) {
        const bool is_taken = seat < seats_.size() && !seats_[static_cast<ShipId>(seat)].name.empty();
        if (!is_taken) seats_.add_ai(call_sign(seat, settings_.round.seed), pilot::Pilot(skill_, pilot_seeds_.next()));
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
