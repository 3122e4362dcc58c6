#include "shared/pilot/loadouts.hpp"

#include <algorithm>

#include "shared/sim/combat/armament.hpp"

namespace farplane::pilot {
namespace {

// A class's role lies mostly in its standard ordnance, such as a bomber's torpedoes.
constexpr Fixed keeps_standard_ordnance = 0.6_fx;

bool are_sensible_guns(const sim::Content& content, const sim::ShipClass& ship_class, sim::Loadout loadout) {
    if (ship_class.has_second_gun && loadout.gun == loadout.second_gun) return false;
    const auto carries = [&](sim::Loadout with, const auto& is_wanted) {
        return is_wanted(content[gun_at(ship_class, with.gun)]) ||
               is_wanted(content[gun_at(ship_class, with.second_gun)]);
    };
    const auto kills = [](const sim::Weapon& gun) { return gun.damage > 0_fx && gun.against_hulls > 0_fx; };
    const auto repairs = [](const sim::Weapon& gun) { return gun.repair > 0_fx; };
    return carries(loadout, kills) && (carries(loadout, repairs) || !carries(fitted_to(ship_class, {}), repairs));
}

}  // namespace

sim::Loadout choose_loadout(const sim::Content& content, const sim::ShipClass& ship_class, Random random) {
    constexpr int attempts = 16;
    const auto one_of = [&](const auto& offers) {
        return static_cast<std::uint8_t>(random.below(std::max(static_cast<std::uint32_t>(offers.size()), 1U)));
    };
    const bool keeps_ordnance = random.chance(keeps_standard_ordnance);
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const sim::Loadout drawn{one_of(ship_class.guns), one_of(ship_class.guns),
                                 keeps_ordnance ? std::uint8_t{0} : one_of(ship_class.racks),
                                 one_of(ship_class.utilities)};
        const sim::Loadout loadout = fitted_to(ship_class, drawn);
        if (are_sensible_guns(content, ship_class, loadout)) return loadout;
    }
    return {};
}

}  // namespace farplane::pilot
