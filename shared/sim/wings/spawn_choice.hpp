#pragma once

#include <optional>

#include "shared/sim/ids.hpp"

namespace farplane::sim {

// Where a pilot wants to spawn, life after life. A wish that cannot be met is passed over, so any ids are safe.
struct SpawnChoice {
    std::optional<ShipId> mate;                 // beside this wing mate or, failing that, another
    ObjectiveId objective = ObjectiveId::none;  // or else here

    friend bool operator==(const SpawnChoice&, const SpawnChoice&) = default;
};

}  // namespace farplane::sim
