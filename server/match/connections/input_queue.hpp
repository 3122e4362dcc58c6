#pragma once

#include <array>
#include <optional>

#include "shared/protocol/input_packet.hpp"

namespace farplane::match {

// One player's inputs, each for one tick of the server's. So sending more, or sooner, gains nothing.
class InputQueue {
public:
    static constexpr Ticks depth{32};

    // After this long without input the controls are let go, so that a lost player does not fly on firing.
    static constexpr Ticks longest_repeat{30};

    // `now` is the next tick to run. Inputs for earlier ones are discarded. False if one was too far ahead to keep.
    bool add(const protocol::InputPacket& packet, Tick now);

    // Call it for each tick in turn. Where none came, the last is repeated.
    const sim::Input& take(Tick now);

    // Whether the last that was taken had to be repeated, once inputs have begun.
    [[nodiscard]] bool starved() const { return newest_ && repeats_ > Ticks::zero(); }
    [[nodiscard]] const sim::Input& current() const { return current_; }

    // The last tick for which none had come.
    [[nodiscard]] std::optional<Tick> last_guess() const { return last_guess_; }
    [[nodiscard]] std::optional<Tick> newest() const { return newest_; }

private:
    sim::Input current_;
    Ticks repeats_{};
    std::optional<Tick> newest_;
    std::optional<Tick> last_guess_;
    std::array<std::optional<sim::Input>, depth.count()> slots_;
};

}  // namespace farplane::match
