#pragma once

#include <cstdint>
#include <vector>

#include "shared/pilot/pilot.hpp"
#include "shared/sight/survey.hpp"

namespace farplane {

// A round flown by AI alone, with no network.
class AiMatch {
public:
    explicit AiMatch(Rules rules, Tick first_tick = {});

    // With no class given, the pilot flies its favourite.
    void add(Skill skill, Orders orders = Orders::fight, std::optional<ClassId> ship_class = {});

    // So many, of each skill in turn on either team.
    void fill(int count, Orders orders = Orders::fight);

    void fly();   // the pilots decide
    void step();  // the world moves
    void advance(Ticks time = Ticks(1));

    Rules rules;
    World world;
    std::vector<Input> inputs;

private:
    std::vector<Pilot> pilots_;
    Survey survey_;
};

}  // namespace farplane
