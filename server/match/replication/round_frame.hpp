#pragma once

#include <span>

#include "shared/sight/contact.hpp"
#include "shared/sim/event.hpp"
#include "shared/sim/modes/mode_state.hpp"
#include "shared/sim/round/round.hpp"

namespace farplane::match {

// What anyone may see of one tick of a round. The lists are borrowed.
struct RoundFrame {
    Tick tick;
    sim::RoundStatus status;
    std::span<const sight::Contact> contacts;  // by ascending id
    std::span<const sim::Event> events;
    const sim::ModeState& mode;  // only its objectives and its radio are read
};

}  // namespace farplane::match
