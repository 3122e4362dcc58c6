#include "tests/support/ai_match.hpp"

#include <stdexcept>
#include <utility>

namespace farplane {

class AiMatch::ScriptCrew final : public script::Crew {
public:
    explicit ScriptCrew(AiMatch& match) : match_(match) {}

    std::optional<ShipId> hire(std::string_view /*name*/, pilot::Pilot pilot, const sim::ShipSetup& setup) override {
        const auto id = static_cast<ShipId>(match_.pilots_.size());
        match_.pilots_.push_back(std::move(pilot));
        match_.inputs.emplace_back();
        sim::add_ship(match_.world, match_.rules, id, setup);
        return id;
    }

    void dismiss(ShipId id) override { sim::remove_ship(match_.world, id); }
    [[nodiscard]] std::string name_of(ShipId id) const override { return std::to_string(index_of(id)); }
    [[nodiscard]] bool is_person(ShipId id) const override { return !match_.world[id].scripted; }

private:
    AiMatch& match_;
};

AiMatch::AiMatch(sim::Rules round_rules, Tick first_tick)
    : rules(std::move(round_rules)), world(sim::make_world(rules, first_tick)) {}

void AiMatch::add(pilot::Skill skill, pilot::Orders orders, std::optional<ClassId> ship_class, sim::Loadout loadout) {
    const auto id = static_cast<ShipId>(pilots_.size());
    const pilot::Pilot& pilot = pilots_.emplace_back(skill, rules.setup.seed * sim::max_ships + index_of(id), orders);
    sim::add_ship(world, rules, id,
                  {.ship_class = ship_class.value_or(pilot.favourite_class(*rules.content)),
                   .loadout = ship_class ? loadout : pilot.favourite_loadout(*rules.content),
                   .ready = true});
    inputs.emplace_back();
}

void AiMatch::fill(int count, pilot::Orders orders) {
    for (int i = 0; i < count; ++i) add(static_cast<pilot::Skill>((i / 2 + 1) % 3), orders);
}

void AiMatch::gather_new_ships(Fixed radius) {
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        if (world.ships[i].spawned == world.tick) teleport(world, static_cast<ShipId>(i), world.random.in_ball(radius));
    }
}

script::ModeScript& AiMatch::running_script() {
    if (!script_) {
        crew_ = std::make_unique<ScriptCrew>(*this);
        script_ = std::make_unique<script::ModeScript>(world, rules, *crew_, [] { return Duration{}; });
    }
    return *script_;
}

void AiMatch::fly() {
    running_script();
    sight_builder_.update(world, rules, tasks);
    if (lag_ > Ticks{}) past_.push_back({.tick = world.tick, .contacts = sight_builder_.contacts()});
    while (!past_.empty() && world.tick - past_.front().tick > lag_) past_.pop_front();
    tasks.for_each_range(pilots_.size(), [&](sim::TaskRunner::Range range) {
        sight::Sight sight;
        for (std::size_t i = range.begin; i < range.end; ++i) {
            if (!past_.empty() && (world.tick.raw + i) % 2 != 0) continue;
            sight_builder_.sight_of(static_cast<ShipId>(i), pilots_[i].scope_wanted(), sight);
            if (!past_.empty()) wind_back(sight);
            if (ignores_orders && ignores_orders(world.ships[i])) sight.own->status.order = sim::ObjectiveId::none;
            inputs[i] = pilots_[i].fly(sight);
            inputs[i].view_lag = world.tick - sight.tick;
        }
    });
}

void AiMatch::wind_back(sight::Sight& sight) const {
    const sight::Sight& then = past_.front();
    sight.tick = then.tick;
    std::size_t kept = 0;
    for (const sight::Contact& contact : sight.contacts) {
        if (const sight::Contact* earlier = sight::find_contact(then, contact.id)) sight.contacts[kept++] = *earlier;
    }
    sight.contacts.resize(kept);
}

void AiMatch::step() {
    step_script_before();
    step_world();
    step_script_after();
}

void AiMatch::step_script_before() { running_script().before_step(); }
void AiMatch::step_world() { farplane::sim::step(world, rules, inputs, tasks); }

void AiMatch::step_script_after() {
    running_script().after_step();
    for (const script::ScriptMessage& message : running_script().take_messages()) {
        if (message.is_error) throw std::runtime_error(message.text);
    }
}

void AiMatch::advance(Ticks time) {
    for (; time > Ticks{}; --time) {
        fly();
        step();
    }
}

void StallWatch::observe(const sim::World& world) {
    spots_.resize(world.ships.size(), {.reached = world.tick});
    for (std::size_t i = 0; i < spots_.size(); ++i) {
        const sim::Ship& ship = world.ships[i];
        const Vec3 position = ship.flight.pose.position;
        if (!ship.status.alive || !within(position, spots_[i].position, 200_fx)) spots_[i] = {position, world.tick};
        longest_ = std::max(longest_, world.tick - spots_[i].reached);
    }
}

}  // namespace farplane
