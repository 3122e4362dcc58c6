#include "tests/support/ai_match.hpp"

#include <utility>

namespace farplane {

void teleport(World& world, ShipId id, Vec3 position) {
    world[id].flight.pose.position = position;
    PositionHistory& history = world.position_histories[index_of(id)];
    history.positions.fill(position);
    history.box = Box::at(position);
}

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

void AiMatch::gather_new_ships(Fixed radius) {
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        if (world.ships[i].spawned == world.tick) teleport(world, static_cast<ShipId>(i), world.random.in_ball(radius));
    }
}

void AiMatch::fly() {
    sight_builder_.update(world, rules);
    if (lag_ > Ticks{}) past_.push_back({.tick = world.tick, .contacts = sight_builder_.contacts()});
    while (!past_.empty() && world.tick - past_.front().tick > lag_) past_.pop_front();
    for (std::size_t i = 0; i < pilots_.size(); ++i) {
        if (past_.empty()) {
            inputs[i] = pilots_[i].fly(sight_builder_.sight_of(static_cast<ShipId>(i), pilots_[i].scope_wanted()));
        } else if ((world.tick.raw + i) % 2 == 0) {
            inputs[i] = fly_late(i);
        }
    }
}

Input AiMatch::fly_late(std::size_t index) {
    const Sight& now = sight_builder_.sight_of(static_cast<ShipId>(index), pilots_[index].scope_wanted());
    const Sight& then = past_.front();
    late_.rules = now.rules;
    late_.tick = then.tick;
    late_.own = now.own;
    late_.battle = now.battle;
    late_.contacts.clear();
    for (const Contact& contact : now.contacts) {
        if (const Contact* earlier = find_contact(then, contact.id)) late_.contacts.push_back(*earlier);
    }
    Input input = pilots_[index].fly(late_);
    input.view_lag = world.tick - then.tick;
    return input;
}

void AiMatch::step() { farplane::step(world, rules, inputs); }

void AiMatch::advance(Ticks time) {
    for (; time > Ticks{}; --time) {
        fly();
        step();
    }
}

void StallWatch::observe(const World& world) {
    spots_.resize(world.ships.size(), {.reached = world.tick});
    for (std::size_t i = 0; i < spots_.size(); ++i) {
        const Ship& ship = world.ships[i];
        const Vec3 position = ship.flight.pose.position;
        if (!ship.status.alive || !within(position, spots_[i].position, 200_fx)) spots_[i] = {position, world.tick};
        longest_ = std::max(longest_, world.tick - spots_[i].reached);
    }
}

}  // namespace farplane
