#include "client/session/predictor.hpp"

#include <utility>

#include "shared/protocol/prefetch.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

// A correction fades with this time constant. One past the distance is a jump, and is shown as one.
constexpr Duration settling_time = std::chrono::milliseconds(100);
constexpr Fixed longest_hidden_jump = 400_fx;

// Whether nothing but step_ship has touched the flight between two conditions.
bool undisturbed(const Condition& before, const Condition& after) {
    return before.alive == after.alive && before.life == after.life && before.knocks == after.knocks &&
           before.ship_class == after.ship_class && before.carrying == after.carrying;
}

}  // namespace

Predictor::Verdict Predictor::confirm(Tick tick, const Flight& flight, const Condition& condition, const Rules& rules) {
    const bool predicted = std::exchange(started_, true) && tick >= confirmed_ && tick <= next_;
    const bool comparable = predicted && known_ && undisturbed(condition_, condition);
    const bool same_life =
        predicted && known_ && condition.alive && condition_.alive && condition.life == condition_.life;
    if (!predicted) {
        const Input held = last_input();
        next_ = tick;
        at(tick - Ticks(1)).input = held;
    }
    confirmed_ = tick;
    condition_ = condition;
    known_ = true;
    if (comparable && at(tick).flight == flight) return condition.alive ? Verdict::matched : Verdict::excused;

    const Pose before = at(next_).flight.pose;
    at(tick).flight = flight;
    for (Tick replayed = tick; replayed != next_; ++replayed) step(replayed, rules);
    if (same_life) {
        hide_jump(before);
    } else {
        correction_ = {};
    }
    return comparable && condition.alive ? Verdict::missed : Verdict::excused;
}

void Predictor::fly(const Input& input, const Rules& rules) {
    at(next_).input = input;
    step(next_, rules);
    ++next_;
}

void Predictor::step(Tick tick, const Rules& rules) {
    Flight& flight = at(tick + Ticks(1)).flight;
    flight = at(tick).flight;
    step_ship(flight, condition_, at(tick).input, rules);
}

void Predictor::hide_jump(const Pose& before) {
    const Pose& after = at(next_).flight.pose;
    correction_.position += before.position - after.position;
    correction_.orientation = normalised(inverse(after.orientation) * before.orientation * correction_.orientation);
    if (!within(correction_.position, {}, longest_hidden_jump)) correction_ = {};
}

void Predictor::prefetch_for_next() const {
    for (const Tick tick :
         {confirmed_, confirmed_ + Ticks(2), next_ - Ticks(1), next_, next_ + Ticks(1), next_ + Ticks(2)})
        prefetch(&at(tick));
}

void Predictor::settle(Duration elapsed) {
    if (correction_ == Pose{}) return;
    const Fixed faded = Fixed::ratio(elapsed.count(), (elapsed + settling_time).count());
    correction_ = {lerp(correction_.position, {}, faded), nlerp(correction_.orientation, {}, faded)};
    if (within(correction_.position, {}, 0.01_fx) && angle_between(correction_.orientation, {}) < 0.005_deg) {
        correction_ = {};
    }
}

OwnShip Predictor::own_ship(ShipId id, TickMoment moment) const {
    const Flight& newest = at(next_).flight;
    Pose pose = newest.pose;
    if (moment.tick >= confirmed_ && moment.tick < next_) {
        const Pose& from = at(moment.tick).flight.pose;
        const Pose& to = at(moment.tick + Ticks(1)).flight.pose;
        pose = {lerp(from.position, to.position, moment.fraction),
                nlerp(from.orientation, to.orientation, moment.fraction)};
    }
    return {id,
            newest,
            condition_,
            last_input(),
            {clamped(pose.position + correction_.position, world_box), pose.orientation * correction_.orientation}};
}

}  // namespace farplane
