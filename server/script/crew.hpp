#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/pilot/pilot.hpp"
#include "shared/sim/world.hpp"

namespace farplane::script {

// Whoever knows who flies each ship. A script asks it about the pilots, and for AI ships of its own.
class Crew {
public:
    Crew() = default;
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    virtual ~Crew() = default;

    // Adds a ship to the world, and has this pilot fly it. Nothing if there is no room.
    [[nodiscard]] virtual std::optional<ShipId> hire(std::string_view name, pilot::Pilot pilot,
                                                     const sim::ShipSetup& setup) = 0;

    // Removes a ship that `hire` added.
    virtual void dismiss(ShipId id) = 0;

    // These take a ship that is present.
    [[nodiscard]] virtual std::string name_of(ShipId id) const = 0;
    [[nodiscard]] virtual bool is_person(ShipId id) const = 0;
};

}  // namespace farplane::script
