#include "client/session/predictor.hpp"

#include "shared/sim/physics/flight.hpp"

namespace farplane::session {
namespace {

// A misprediction is not shown at once: the drawn pose keeps an offset that fades with this time constant.
constexpr Duration correction_fade_time = std::chrono::milliseconds(100);

// A longer correction is shown as a jump, and a negligible one is dropped.
constexpr Fixed longest_smoothed_correction = 400_fx;
constexpr Fixed negligible_distance = 0.01_fx;
constexpr Angle negligible_angle = 0.005_deg;

}  // namespace

Predictor::Outcome Predictor::confirm(Tick tick, const sim::Flight& flight, const sim::ShipStatus& status,
                                      const sim::Rules& rules) {
    const bool predicted = has_reached(tick);
    const bool comparable = predicted && has_flight_ && protocol::is_undisturbed(condition_, status);
    const bool same_life =
        predicted && has_flight_ && status.alive && condition_.alive && status.life == condition_.life;
    if (!predicted) {
        const sim::Input held = last_input();
        next_ = tick;
        at(tick - Ticks(1)).input = held;
    }
    confirmed_ = tick;
    condition_ = status;
    started_ = true;
    has_flight_ = true;
    if (comparable && at(tick).flight == flight) return status.alive ? Outcome::matched : Outcome::not_comparable;

    const Pose before = at(next_).flight.pose;
    at(tick).flight = flight;
    for (Tick replayed = tick; replayed != next_; ++replayed) step(replayed, rules);
    if (same_life) {
        smooth_correction(before);
    } else {
        correction_ = {};
    }
    return comparable && status.alive ? Outcome::missed : Outcome::not_comparable;
}

std::optional<Predictor::Outcome> Predictor::confirm(Tick tick, protocol::FlightHash hash,
                                                     const sim::ShipStatus& status, const sim::Rules& rules) {
    if (has_reached(tick) && has_flight_ && protocol::hash_of(at(tick).flight) == hash) {
        return confirm(tick, sim::Flight(at(tick).flight), status, rules);
    }
    if (protocol::is_undisturbed(condition_, status)) condition_ = status;
    return std::nullopt;
}

void Predictor::fly(const sim::Input& input, const sim::Rules& rules) {
    at(next_).input = input;
    step(next_, rules);
    ++next_;
}

void Predictor::step(Tick tick, const sim::Rules& rules) {
    sim::Flight& flight = at(tick + Ticks(1)).flight;
    flight = at(tick).flight;
    sim::step_ship(flight, condition_, at(tick).input, rules);
}

void Predictor::smooth_correction(const Pose& before) {
    const Pose& after = at(next_).flight.pose;
    correction_.position += before.position - after.position;
    correction_.orientation = normalised(inverse(after.orientation) * before.orientation * correction_.orientation);
    if (!within(correction_.position, {}, longest_smoothed_correction)) correction_ = {};
}

void Predictor::fade_correction(Duration elapsed) {
    if (correction_ == Pose{}) return;
    const Fixed faded = Fixed::ratio(elapsed.count(), (elapsed + correction_fade_time).count());
    correction_ = {lerp(correction_.position, {}, faded), nlerp(correction_.orientation, {}, faded)};
    if (within(correction_.position, {}, negligible_distance) &&
        angle_between(correction_.orientation, {}) < negligible_angle) {
        correction_ = {};
    }
}

sight::OwnShip Predictor::own_ship(ShipId id, TickMoment moment) const {
    const sim::Flight& newest = at(next_).flight;
    Pose pose = newest.pose;
    if (moment.tick >= confirmed_ && moment.tick < next_) {
        const Pose& from = at(moment.tick).flight.pose;
        const Pose& to = at(moment.tick + Ticks(1)).flight.pose;
        pose = {lerp(from.position, to.position, moment.fraction),
                nlerp(from.orientation, to.orientation, moment.fraction)};
    }
    const Pose drawn{clamped(pose.position + correction_.position, sim::world_box),
                     pose.orientation * correction_.orientation};
    return {id, newest, condition_, last_input(), drawn};
}

}  // namespace farplane::session
