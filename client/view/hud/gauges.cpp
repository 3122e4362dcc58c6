#include "client/view/hud/gauges.hpp"

#include <algorithm>
#include <array>

#include "client/view/contact_style.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/sim/combat/gunnery.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::view {
namespace {

constexpr int low_energy_shots = 2;

constexpr std::array<std::string_view, 4> power_names{"Balanced", "Engines", "Shields", "Guns"};
static_assert(power_names.size() == index_of(sim::Power::last) + 1);

// A share of a whole, rounded up so that it is never 0 while any is left.
int rounded_up(Fixed share, Fixed whole) { return (share * whole + Fixed::from_raw(Fixed::one_raw - 1)).floor(); }

// "Torpedo" gives TORPEDO and TOR. Of "Heavy torpedo" only the last word is used.
GaugeName gauge_name_of(std::string_view title) {
    constexpr std::size_t brief_letters = 3;
    const std::string word = in_capitals(title.substr(title.rfind(' ') + 1));
    return {word, utf8(code_points(word).substr(0, brief_letters))};
}

Gauge counter(GaugeName name, int left, int capacity, mesh::Ramp ramp) {
    const Fixed share = std::clamp(Fixed::ratio(left, capacity), 0_fx, 1_fx);
    return {.name = std::move(name), .share = share, .ramp = ramp, .figure = left, .capacity = capacity};
}

}  // namespace

GaugeBank ship_gauges(const sim::Content& content, const sight::OwnShip& own) {
    const sim::ShipStatus& status = own.status;
    const sim::ShipClass& ship_class = content[status.ship_class];
    GaugeBank bank{.setting_name = {"POWER", "PWR"},
                   .setting = power_names.at(index_of(own.input.power)),
                   .setting_stands_out = own.input.power != sim::Power::balanced};
    if (ship_class.shield > 0_fx) {
        bank.gauges.push_back({.name = {"SHIELD", "SHD"},
                               .share = status.shield,
                               .ramp = mesh::Ramp::cyan,
                               .figure = rounded_up(status.shield, ship_class.shield)});
    }
    const bool is_critical = status.hull < critical_hull;
    bank.gauges.push_back({.name = {"HULL", "HUL"},
                           .share = status.hull,
                           .ramp = is_critical ? mesh::Ramp::red : mesh::Ramp::green,
                           .figure = rounded_up(status.hull, hull_capacity(content, status)),
                           .is_low = is_critical});
    const Fixed speed = length(own.flight.velocity);
    bank.gauges.push_back({.name = {"SPEED", "SPD"},
                           .share = std::min(speed / ship_class.speed, 1_fx),
                           .ramp = own.flight.boosting || own.flight.cruising ? mesh::Ramp::fire : mesh::Ramp::steel,
                           .figure = speed.round(),
                           .reserve = own.flight.boost_left});
    return bank;
}

GaugeBank weapon_gauges(const sim::Content& content, const sight::OwnShip& own) {
    const sim::Weapon& gun = content[sim::gun_of(content, own.status, own.input.second_gun)];
    const Fixed energy = own.flight.gun_energy;
    GaugeBank bank{.setting_name = {"GUN", "GUN"}, .setting = gun.title};
    bank.gauges.push_back({.name = {"ENERGY", "NRG"},
                           .share = energy,
                           .ramp = mesh::Ramp::yellow,
                           .figure = rounded_up(energy, 100_fx),
                           .is_low = energy < gun.energy * low_energy_shots});
    if (const sim::Rack* rack = rack_of(content, own.status)) {
        bank.gauges.push_back(
            counter(gauge_name_of(content[rack->weapon].title), own.status.missiles, rack->count, mesh::Ramp::red));
    }
    if (const int flares = flare_capacity(content, own.status); flares > 0) {
        bank.gauges.push_back(counter({"FLARES", "FLR"}, own.status.flares, flares, mesh::Ramp::fire));
    }
    return bank;
}

}  // namespace farplane::view
