#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "client/session/match_clock.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::session {

// Client-side prediction. It takes the own ship's last state from the server, and flies it on with the inputs that the
// server has not used yet.
class Predictor {
public:
    // How far past the newest snapshot it will fly.
    static constexpr Ticks max_lead{120};

    // `not_comparable` is a snapshot that could not have been predicted: the first, or one after a spawn, a death or a
    // collision.
    enum class Outcome : std::uint8_t { matched, missed, not_comparable };

    // Takes the server's state from before `tick`'s input. If that differs from the prediction, replays from there.
    Outcome confirm(Tick tick, const sim::Flight& flight, const sim::ShipStatus& status, const sim::Rules& rules);

    // The same, for a snapshot that has only a hash of the flight. Nothing if that is not what was predicted: the
    // status is then taken, but the flight is flown on as it is until the server has sent its own.
    std::optional<Outcome> confirm(Tick tick, protocol::FlightHash hash, const sim::ShipStatus& status,
                                   const sim::Rules& rules);

    // Makes the next confirmation a fresh start. The inputs stay, as they do on the server.
    void forget_flight() { has_flight_ = false; }

    // Flies the tick `next()`.
    void fly(const sim::Input& input, const sim::Rules& rules);

    // Takes back the inputs from this tick on, as far as they are unconfirmed.
    void rewind_to(Tick tick) { next_ = std::clamp(tick, confirmed_, next_); }

    // Lets a correction fade from the drawn pose.
    void fade_correction(Duration elapsed);

    [[nodiscard]] Tick confirmed() const { return confirmed_; }
    [[nodiscard]] Tick next() const { return next_; }
    [[nodiscard]] const sim::Input& input_at(Tick tick) const { return at(tick).input; }
    [[nodiscard]] const sim::Input& last_input() const { return input_at(next_ - Ticks(1)); }
    [[nodiscard]] const sim::ShipStatus& status() const { return condition_; }
    [[nodiscard]] const sim::Flight& confirmed_flight() const { return at(confirmed_).flight; }
    [[nodiscard]] sight::OwnShip own_ship(ShipId id, TickMoment moment) const;

private:
    struct Step {
        sim::Flight flight;  // before the input
        sim::Input input;
    };

    static constexpr std::size_t history = 128;  // ticks
    static_assert(max_lead.count() < history);

    [[nodiscard]] Step& at(Tick tick) { return steps_[tick.raw % history]; }
    [[nodiscard]] const Step& at(Tick tick) const { return steps_[tick.raw % history]; }
    [[nodiscard]] bool has_reached(Tick tick) const { return started_ && tick >= confirmed_ && tick <= next_; }
    void step(Tick tick, const sim::Rules& rules);
    void smooth_correction(const Pose& before);

    std::array<Step, history> steps_{};
    sim::ShipStatus condition_;
    Tick confirmed_;
    Tick next_;
    bool started_ = false;
    bool has_flight_ = false;
    Pose correction_;  // from the predicted pose to the drawn one
};

}  // namespace farplane::session
