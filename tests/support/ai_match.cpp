#include "tests/support/ai_match.hpp"

#include <utility>

namespace farplane {

AiMatch::AiMatch(Rules round_rules, Tick first_tick)
    : rules(std::move(round_rules)), world(make_world(rules, first_tick)) {}

void AiMatch::add(Skill skill, Orders orders, std::optional<ClassId> ship_class) {
    const auto id = static_cast<ShipId>(pilots_.size());
    const Pilot& pilot = pilots_.emplace_back(skill, rules.setup.seed * max_ships + index_of(id), orders);
    add_ship(world, rules, id,
             {.ship_class = ship_class.value_or(pilot.favourite_class(*rules.content)), .ready = true});
    inputs.emplace_back();
}

void AiMatch::fill(int count, Orders orders) {
    for (int i = 0; i < count; ++i) add(static_cast<Skill>((i / 2 + 1) % 3), orders);
}

void AiMatch::fly() {
    survey_.update(world, rules);
    for (std::size_t i = 0; i < pilots_.size(); ++i) {
        inputs[i] = pilots_[i].fly(survey_.sight_of(static_cast<ShipId>(i), pilots_[i].scope_wanted()));
    }
}

void AiMatch::step() { farplane::step(world, rules, inputs); }

void AiMatch::advance(Ticks time) {
    for (; time > Ticks{}; --time) {
        fly();
        step();
    }
}

}  // namespace farplane
