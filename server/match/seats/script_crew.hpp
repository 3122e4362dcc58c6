#pragma once

#include <utility>

#include "server/match/seats/seats.hpp"
#include "server/script/crew.hpp"

namespace farplane::match {

// The seats, as a mode's script sees them.
class ScriptCrew final : public script::Crew {
public:
    explicit ScriptCrew(Seats& seats) : seats_(seats) {}

    std::optional<ShipId> hire(std::string_view name, pilot::Pilot pilot, const sim::ShipSetup& setup) override {
        return seats_.add_scripted(name, std::move(pilot), setup);
    }

    void dismiss(ShipId id) override { seats_.free(id); }
    [[nodiscard]] std::string name_of(ShipId id) const override { return seats_[id].name; }
    [[nodiscard]] bool is_person(ShipId id) const override { return seats_[id].holder.has_value(); }

private:
    Seats& seats_;
};

}  // namespace farplane::match
