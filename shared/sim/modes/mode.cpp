#include "shared/sim/modes/mode.hpp"

#include <array>

#include "shared/sim/data/content.hpp"
#include "shared/sim/modes/modes.hpp"

namespace farplane::sim {

std::span<const Mode> all_modes() {
    static const std::array modes{deathmatch_mode, teams_mode, capture_mode, assault_mode};
    static_assert(modes.size() == index_of(ModeId::last) + 1);
    return modes;
}

const Mode& mode_of(ModeId id) { return all_modes()[index_of(id)]; }

}  // namespace farplane::sim
