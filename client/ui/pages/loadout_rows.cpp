#include "client/ui/pages/loadout_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "client/ui/pages/rows.hpp"
#include "shared/sim/combat/armament.hpp"

namespace farplane::ui {
namespace {

// One thing that a slot can hold.
struct Offer {
    std::string name;
    std::string title;
    std::string description;
    std::string figures;             // in a line
    std::vector<std::string> cells;  // the same, for the slot's table
};

struct SlotColumn {
    std::string heading;
    int width = 0;
};

// One of the four parts of a loadout.
struct Slot {
    std::string label;
    std::string SavedLoadout::* saved = nullptr;
    std::vector<SlotColumn> columns;
    std::vector<Offer> offers;
    std::size_t chosen = 0;
};

double seconds_in(Ticks time) { return std::chrono::duration<double>(time).count(); }

// What a gun does in a second if every pellet hits. One that only repairs shows that instead.
Offer gun_offer(const sim::Weapon& gun) {
    const double pellets = gun.pellets / seconds_in(gun.reload);
    const bool only_repairs = gun.damage == 0_fx;
    const auto rate = [&](Fixed factor) {
        const Fixed each = only_repairs ? gun.repair : gun.damage;
        return fmt::format("{}{:.0f}", only_repairs ? "+" : "", each.to_double() * factor.to_double() * pellets);
    };
    const std::string shield = rate(gun.against_shields);
    const std::string hull = rate(gun.against_hulls);
    const std::string speed = gun.kind == sim::WeaponKind::beam ? "Beam" : std::to_string(gun.speed.round());
    const std::string energy = fmt::format("{:.0f}%", 100 * gun.energy.to_double() / seconds_in(gun.reload));
    const std::string harm = shield == hull ? hull + " a second" : shield + " a second to shields";
    return {gun.name,
            gun.title,
            gun.description,
            fmt::format("{}, range {}.", harm, gun.range.round()),
            {shield, hull, rate(gun.against_structures), std::to_string(gun.range.round()), speed, energy}};
}

Offer ordnance_offer(const sim::Weapon& weapon, int count) {
    const bool is_mine = weapon.kind == sim::WeaponKind::mine;
    const int damage = weapon.damage.round();
    const int reach = (is_mine ? weapon.trigger_radius : weapon.lock_range).round();
    const std::string lock = is_mine ? "-" : fmt::format("{:.1f} s", seconds_in(weapon.lock_time));
    const std::string figures = is_mine ? fmt::format("{} damage within {}.", damage, reach)
                                        : fmt::format("{} damage, {} to lock within {}.", damage, lock, reach);
    return {weapon.name,
            fmt::format("{} × {}", count, weapon.title),
            weapon.description,
            figures,
            {std::to_string(damage), std::to_string((weapon.damage * weapon.against_structures).round()),
             std::to_string(reach), is_mine ? "-" : std::to_string(weapon.speed.round()), lock}};
}

Offer utility_offer(const sim::Utility& utility, int flares) {
    std::vector<std::string> effects;
    for (const auto& [what, factor] : {std::pair{"hull", utility.hull},
                                       {"speed", utility.speed},
                                       {"boost", utility.boost_time},
                                       {"recharge", utility.gun_recharge},
                                       {"lock time", utility.enemy_lock_time}}) {
        if (factor != 1_fx) effects.push_back(fmt::format("{:+}% {}", ((factor - 1_fx) * 100).round(), what));
    }
    if (utility.hull_regain > 0_fx)
        effects.push_back(fmt::format("+{:.2g} hull a second", utility.hull_regain.to_double()));
    const std::string effect = effects.empty() ? "-" : fmt::format("{}", fmt::join(effects, ", "));
    effects.push_back(fmt::format("{} flares", flares));
    return {utility.name,
            utility.title,
            utility.description,
            fmt::format("{}.", fmt::join(effects, ", ")),
            {effect, std::to_string(flares)}};
}

Slot gun_slot(const sim::Content& content, const sim::ShipStatus& ship, bool is_second) {
    Slot slot{.label = is_second ? "Second gun" : "Gun",
              .saved = is_second ? &SavedLoadout::second_gun : &SavedLoadout::gun,
              .columns = {{"Shield", 38}, {"Hull", 28}, {"Siege", 34}, {"Range", 38}, {"Speed", 38}, {"Drain", 34}},
              .chosen = ship.loadout.gun_in_use(is_second)};
    for (const WeaponId gun : content[ship.ship_class].guns) slot.offers.push_back(gun_offer(content[gun]));
    return slot;
}

Slot ordnance_slot(const sim::Content& content, const sim::ShipStatus& ship) {
    Slot slot{.label = "Ordnance",
              .saved = &SavedLoadout::ordnance,
              .columns = {{"Damage", 46}, {"Siege", 36}, {"Range", 40}, {"Speed", 40}, {"Lock", 36}},
              .chosen = ship.loadout.ordnance};
    for (const auto& [weapon, count] : content[ship.ship_class].racks)
        slot.offers.push_back(ordnance_offer(content[weapon], count));
    return slot;
}

Slot utility_slot(const sim::Content& content, sim::ShipStatus ship) {
    Slot slot{.label = "Utility",
              .saved = &SavedLoadout::utility,
              .columns = {{"Effect", 156}, {"Flares", 40}},
              .chosen = ship.loadout.utility};
    for (std::size_t offer = 0; offer < content[ship.ship_class].utilities.size(); ++offer) {
        ship.loadout.utility = static_cast<std::uint8_t>(offer);
        slot.offers.push_back(utility_offer(utility_of(content, ship), flare_capacity(content, ship)));
    }
    return slot;
}

// Those that the chosen class has.
std::vector<Slot> slots_of(const UiState& ui) {
    const sim::Content& content = *ui.current_content();
    const sim::ShipStatus ship = chosen_ship(ui);
    std::vector<Slot> slots{gun_slot(content, ship, false)};
    if (content[ship.ship_class].has_second_gun) slots.push_back(gun_slot(content, ship, true));
    slots.push_back(ordnance_slot(content, ship));
    slots.push_back(utility_slot(content, ship));
    std::erase_if(slots, [](const Slot& slot) { return slot.offers.empty(); });
    return slots;
}

void save_choice(UiState& ui, const Slot& slot, std::size_t offer) {
    const sim::Content& content = *ui.current_content();
    const sim::ShipStatus ship = chosen_ship(ui);
    SavedLoadout& saved = ui.settings.loadouts[content[ship.ship_class].name];

    // The other gun is named too, since a gun that is left unnamed makes way for a chosen one.
    if (saved.gun.empty()) saved.gun = content[gun_of(content, ship, false)].name;
    if (saved.second_gun.empty() && content[ship.ship_class].has_second_gun)
        saved.second_gun = content[gun_of(content, ship, true)].name;
    saved.*slot.saved = slot.offers[offer].name;
}

// The content can change under an open page, and take the slot with it.
Page comparison_page(UiState& ui, const std::string& label) {
    const sim::ShipStatus ship = chosen_ship(ui);
    Page page{.title = label, .form = Page::Form::wide, .scene_setup = {.ship_class = ship.ship_class}};
    for (const Slot& slot : slots_of(ui)) {
        if (slot.label != label) continue;
        if (slot.saved != &SavedLoadout::utility) page.text = "Siege is the damage to turrets, generators and cores.";
        if (slot.saved == &SavedLoadout::gun || slot.saved == &SavedLoadout::second_gun)
            page.text += " Damage and the drain on the guns' charge are for one second of fire.";
        page.rows.push_back(heading(""));
        for (const SlotColumn& column : slot.columns) {
            page.columns.push_back(column.width);
            page.rows.front().cells.push_back(column.heading);
        }
        for (std::size_t i = 0; i < slot.offers.size(); ++i) {
            const Offer& offer = slot.offers[i];
            page.rows.push_back({.label = (i == slot.chosen ? "● " : "") + offer.title,
                                 .help = offer.description,
                                 .cells = offer.cells,
                                 .choose = [&ui, slot, i] { save_choice(ui, slot, i); }});
        }
    }
    return page;
}

Row slot_row(UiState& ui, const Slot& slot) {
    const Offer& chosen = slot.offers[slot.chosen];
    Row row{.label = slot.label, .value = chosen.title, .help = chosen.figures + " " + chosen.description};
    row.choose = [&ui, label = slot.label] { ui.menu.open([&ui, label] { return comparison_page(ui, label); }); };
    if (slot.offers.size() > 1) {
        row.adjust = [&ui, slot](int direction) {
            save_choice(ui, slot, cycle_index(slot.chosen, direction, slot.offers.size()));
        };
    }
    return row;
}

}  // namespace

std::vector<Row> loadout_rows(UiState& ui) {
    std::vector<Row> rows;
    for (const Slot& slot : slots_of(ui)) rows.push_back(slot_row(ui, slot));
    return rows;
}

sim::ShipStatus chosen_ship(const UiState& ui) {
    const sim::Content& content = *ui.current_content();
    const ClassId ship_class = sim::find_class(content, ui.settings.ship).value_or(ClassId{});
    sim::ShipStatus ship;
    outfit(ship, content, ship_class, loadout_for(ui.settings.loadouts, content, ship_class));
    return ship;
}

}  // namespace farplane::ui
