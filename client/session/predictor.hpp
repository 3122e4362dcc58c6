#pragma once

#include <array>

#include "client/session/match_clock.hpp"
#include "shared/sight/sight.hpp"

namespace farplane {

// The own ship, flown ahead of the server's last word by the inputs that the server has yet to use.
class Predictor {
public:
    // How far past the newest snapshot it will fly.
    static constexpr Ticks reach{120};

    // `excused` is a snapshot that could not have been foreseen: a spawn, a death, a knock, or the first.
    enum class Verdict : std::uint8_t { matched, missed, excused };

    // Takes the state before `tick`'s input, and replays from there if that was not what it had predicted.
    Verdict confirm(Tick tick, const Flight& flight, const Condition& condition, const Rules& rules);

    // Makes the next confirmation a fresh start. The inputs stay, as they do on the server.
    void forget_flight() { known_ = false; }

    // Flies the tick `next()`.
    void fly(const Input& input, const Rules& rules);

    // Takes back the inputs from this tick on, as far as they are unconfirmed.
    void rewind_to(Tick tick) { next_ = std::clamp(tick, confirmed_, next_); }

    void prefetch_for_next() const;

    // Lets a correction fade from the drawn pose.
    void settle(Duration elapsed);

    [[nodiscard]] Tick confirmed() const { return confirmed_; }
    [[nodiscard]] Tick next() const { return next_; }
    [[nodiscard]] const Input& input_at(Tick tick) const { return at(tick).input; }
    [[nodiscard]] const Input& last_input() const { return input_at(next_ - Ticks(1)); }
    [[nodiscard]] const Condition& condition() const { return condition_; }
    [[nodiscard]] const Flight& confirmed_flight() const { return at(confirmed_).flight; }
    [[nodiscard]] OwnShip own_ship(ShipId id, TickMoment moment) const;

private:
    struct Step {
        Flight flight;  // before the input
        Input input;
    };

    static constexpr std::size_t history = 128;

    [[nodiscard]] Step& at(Tick tick) { return steps_[tick.raw % history]; }
    [[nodiscard]] const Step& at(Tick tick) const { return steps_[tick.raw % history]; }
    void step(Tick tick, const Rules& rules);
    void hide_jump(const Pose& before);

    std::array<Step, history> steps_{};
    Condition condition_;
    Tick confirmed_;
    Tick next_;
    bool started_ = false;
    bool known_ = false;
    Pose correction_;  // from the predicted pose to the drawn one
};

}  // namespace farplane
