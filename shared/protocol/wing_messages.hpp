#pragma once

#include <vector>

#include "shared/protocol/game_fields.hpp"

namespace farplane::protocol {

// The player calls to their wing. Only `mark` and `attack` have a subject, and only a mark without one has a position.
struct MakeCall {
    sim::CallKind kind{};
    EntityId subject = EntityId::none;
    Vec3 position;

    void serialize(auto& archive) {
        archive(ranged<0, sim::CallKind::repair>(kind), entity(subject), rough<1>(position));
    }
};

// A wing's leader overrules the commander, or with none hands the wing back.
struct OrderWing {
    sim::ObjectiveId objective = sim::ObjectiveId::none;

    void serialize(auto& archive) { archive(objective_or_none(objective)); }
};

// It holds until the round or the connection ends.
struct ChooseSpawn {
    sim::SpawnChoice choice;

    void serialize(auto& archive) {
        auto& [mate, objective] = choice;
        bool has_mate = mate.has_value();
        archive(objective_or_none(objective), has_mate);
        if (has_mate) archive(ship(mate ? *mate : mate.emplace()));
    }
};

// One call and the AI's answers to it. Only the caller's wing is sent it.
struct WingCalls {
    std::vector<sim::Call> calls;

    void serialize(auto& archive) { archive(bounded<sim::wing_size>(calls)); }
};

}  // namespace farplane::protocol
