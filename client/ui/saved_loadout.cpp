#include "client/ui/saved_loadout.hpp"

#include <functional>

#include "shared/sim/combat/armament.hpp"

namespace farplane::ui {

sim::Loadout loadout_for(const SavedLoadouts& saved, const sim::Content& content, ClassId ship_class) {
    const sim::ShipClass& ship = content[ship_class];
    const auto found = saved.find(ship.name);
    if (found == saved.end()) return fitted_to(ship, {});

    const auto position_of = [&](const std::string& name, const auto& offers,
                                 auto id_of) -> std::optional<std::uint8_t> {
        for (std::size_t i = 0; i < offers.size(); ++i) {
            if (sim::is_named(content[std::invoke(id_of, offers[i])].name, name)) return static_cast<std::uint8_t>(i);
        }
        return std::nullopt;
    };
    const SavedLoadout& names = found->second;
    const std::optional<std::uint8_t> gun = position_of(names.gun, ship.guns, std::identity());
    const std::optional<std::uint8_t> second_gun = position_of(names.second_gun, ship.guns, std::identity());

    // A standard gun that stands in is not the one that the other mount has.
    constexpr sim::Loadout standard;
    const bool second_has_first = ship.has_second_gun && second_gun == standard.gun;
    return fitted_to(
        ship, {.gun = gun.value_or(second_has_first ? standard.second_gun : standard.gun),
               .second_gun = second_gun.value_or(gun == standard.second_gun ? standard.gun : standard.second_gun),
               .ordnance = position_of(names.ordnance, ship.racks, &sim::Rack::weapon).value_or(0),
               .utility = position_of(names.utility, ship.utilities, std::identity()).value_or(0)});
}

}  // namespace farplane::ui
