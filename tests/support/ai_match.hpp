#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "server/script/mode_script.hpp"
#include "shared/pilot/pilot.hpp"
#include "shared/sight/sight_builder.hpp"
#include "tests/support/teleport.hpp"

namespace farplane {

// A round flown by AI alone, with no network. The mode's script starts when the pilots first decide or the world first
// moves, and from then on the match must stay where it is in memory.
class AiMatch {
public:
    explicit AiMatch(sim::Rules rules, Tick first_tick = {});

    // With no class given, the pilot flies its favourite, with its favourite loadout.
    void add(pilot::Skill skill, pilot::Orders orders = pilot::Orders::fight, std::optional<ClassId> ship_class = {},
             sim::Loadout loadout = {});

    // So many, of each skill in turn on either team.
    void fill(int count, pilot::Orders orders = pilot::Orders::fight);

    // From now on pilots see others as they were this long ago, and decide every second tick, as over a network.
    void delay_sights(Ticks lag) { lag_ = lag; }

    // Moves the ships that spawned in the last step to within this radius of the origin.
    void gather_new_ships(Fixed radius);

    void fly();   // the pilots decide
    void step();  // the world moves

    // The parts of `step`, for those who time them.
    void step_script_before();
    void step_world();
    void step_script_after();

    void advance(Ticks time = Ticks(1));

    sim::Rules rules;
    sim::World world;
    std::vector<sim::Input> inputs;
    sim::TaskRunner tasks;  // for the step and the pilots

    // If it is set, the pilots of the ships that it picks are not shown their orders.
    std::function<bool(const sim::Ship&)> ignores_orders;

private:
    class ScriptCrew;

    script::ModeScript& running_script();
    void wind_back(sight::Sight& sight) const;

    std::vector<pilot::Pilot> pilots_;
    std::unique_ptr<script::Crew> crew_;
    std::unique_ptr<script::ModeScript> script_;
    sight::SightBuilder sight_builder_;
    Ticks lag_{};
    std::deque<sight::Sight> past_;  // of the whole world, oldest first
};

// Finds the longest time for which any live ship has stayed within 200 units of one spot.
class StallWatch {
public:
    void observe(const sim::World& world);
    [[nodiscard]] Ticks longest() const { return longest_; }

private:
    struct Spot {
        Vec3 position;
        Tick reached;
    };
    std::vector<Spot> spots_;
    Ticks longest_{};
};

}  // namespace farplane
