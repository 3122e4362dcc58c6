#pragma once

#include <optional>

#include "shared/sight/sight.hpp"

// How the AI and the HUD read the calls of a Sight's wing.
namespace farplane::sight {

// A call that still stands, and where its subject is now.
struct StandingCall {
    const sim::Call* call = nullptr;
    const Contact* subject = nullptr;  // null for a place, and for the own ship
    Vec3 position;
};

// Nothing if it is yet to be heard or has run out, if its caller has left the wing, or if its subject is gone.
[[nodiscard]] inline std::optional<StandingCall> standing_call(const Sight& sight, const sim::Call& call) {
    const Ticks age = sight.tick - call.tick;
    const bool is_current = age >= Ticks{} && age < sim::duration_of(call.kind);
    if (!is_current || !sight.own || !sight.wing.has(entity_of(call.caller))) return std::nullopt;
    if (call.subject == EntityId::none) return StandingCall{&call, nullptr, call.position};

    if (call.subject == entity_of(sight.own->id)) {
        const sim::ShipStatus& own = sight.own->status;
        if (!own.alive || own.life != call.subject_life) return std::nullopt;
        return StandingCall{&call, nullptr, sight.own->pose.position};
    }
    const Contact* const subject = find_contact(sight, call.subject);
    if (subject == nullptr || subject->life != call.subject_life % contact_lives) return std::nullopt;
    return StandingCall{&call, subject, subject->pose.position};
}

}  // namespace farplane::sight
