#include "client/ui/match/input_mapper.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace farplane::ui {
namespace {

using namespace std::chrono_literals;

constexpr double press_threshold = 0.5;
constexpr double pedal_press_threshold = 0.15;  // about three tenths of its travel, with the default tuning
constexpr double stick_radius = 260;            // mouse counts to full deflection, at a sensitivity of 100%
constexpr input::AxisTuning stick_tuning{.dead_zone = 2, .curve = 25};
constexpr double fastest_centring = 10;  // at 100%, the stick decays as exp(-10 * seconds)

constexpr double degrees_per_count = 0.05;  // of direct aim, at a sensitivity of 100%
constexpr double most_ticks_of_aim = 20;    // motion beyond this is dropped, so the ship stops soon after the hand

constexpr double starting_throttle = 0.7;
constexpr double throttle_per_second = 1.25;
constexpr double throttle_per_notch = 0.1;
constexpr double lever_jitter = 0.02;
constexpr Duration stop_before_reverse = 300ms;
constexpr Duration longest_tap = 250ms;
constexpr double wheel_threshold = 0.25;  // of full steering, to leave the call wheel's centre

sim::Axis to_axis(double share) {
    return static_cast<sim::Axis>(std::lround(std::clamp(share, -1.0, 1.0) * sim::axis_limit));
}

bool is_pressed(const input::Control& control, double strength) {
    return strength >= (control.kind == input::Control::Kind::pedal ? pedal_press_threshold : press_threshold);
}

}  // namespace

std::vector<input::Action> InputMapper::handle(const input::InputEvent& event) {
    std::vector<input::Action> pressed;
    if (const auto* focus = std::get_if<input::FocusEvent>(&event)) {
        focused_ = focus->focused;
        release();
    } else if (const auto* key = std::get_if<input::KeyEvent>(&event); key && !key->repeat) {
        set_strength({input::Control::of(key->key), {}}, key->down, pressed);
    } else if (const auto* click = std::get_if<input::MouseButtonEvent>(&event)) {
        set_strength({input::Control::of(click->button), {}}, click->down, pressed);
    } else if (const auto* wheel = std::get_if<input::WheelEvent>(&event)) {
        // A notch is a press and a release.
        const input::Control control = input::Control::wheel(wheel->notches > 0 ? 1 : -1);
        set_strength({control, {}}, 1, pressed);
        set_strength({control, {}}, 0, pressed);
    } else if (const auto* plug = std::get_if<input::JoystickPlugEvent>(&event)) {
        std::erase_if(strengths_, [plug](const auto& entry) { return entry.first.second == plug->slot; });
        calling_for_.reset();
    } else if (!focused_) {
        // The pointer and the joysticks still report to a window in the background.
    } else if (const auto* move = std::get_if<input::PointerEvent>(&event)) {
        move_pointer(*move);
    } else if (const auto* push = std::get_if<input::JoystickAxisEvent>(&event);
               push && devices_->in_slot(push->slot)) {
        move_axis(*push, pressed);
    } else if (const auto* button = std::get_if<input::JoystickButtonEvent>(&event)) {
        if (const input::Joystick* joystick = devices_->in_slot(button->slot)) {
            set_strength({input::Control::button(joystick->id, button->button), button->slot}, button->down, pressed);
        }
    }
    return pressed;
}

void InputMapper::set_strength(const Source& source, double strength, std::vector<input::Action>& pressed) {
    const input::Control& control = source.first;
    const double before = std::exchange(strengths_[source], strength);
    const auto action = settings_->bindings.action_of(control, in_replay_);
    if (!action || is_pressed(control, before) == is_pressed(control, strength)) return;
    const bool calls = calls_allowed_ && std::ranges::count(settings_->bindings[input::Action::call], control) > 0;
    if (calls) return use_call_control(control, is_pressed(control, strength), pressed);
    if (action == input::Action::call) return;

    // A control that also slides cannot tell a tap from a hold until it is let go.
    const bool also_slides =
        !is_replay_action(*action) && std::ranges::count(settings_->bindings[input::Action::slide], control) > 0;
    const bool is_down = is_pressed(control, strength);
    if (also_slides && is_down) sliding_for_ = {};
    const bool acts = also_slides ? !is_down && sliding_for_ < longest_tap : is_down;
    if (!acts) return;

    const bool is_shifted = control.is_on_joystick() && is_sliding() && input::info_of(*action).while_sliding;
    if (is_shifted) sliding_for_ = longest_tap;
    pressed.push_back(is_shifted ? *input::info_of(*action).while_sliding : *action);
    press(pressed.back(), control);
}

// A tap does what the control is shared with, if anything.
void InputMapper::use_call_control(const input::Control& control, bool is_down, std::vector<input::Action>& pressed) {
    if (is_down) calling_for_ = Duration{};
    if (is_down || !calling_for_) return;

    const std::optional<view::WheelSector> sector = call_wheel();
    calling_for_.reset();
    chosen_call_ = sector.value_or(view::WheelSector::centre);
    pressed.push_back(sector ? input::Action::call : *settings_->bindings.action_of(control, in_replay_));
    if (sector) centre_pointer();
}

void InputMapper::allow_calls(bool allowed) {
    calls_allowed_ = allowed;
    if (!allowed) calling_for_.reset();
}

bool InputMapper::is_wheel_open() const { return calling_for_ && *calling_for_ >= longest_tap; }

std::optional<view::WheelSector> InputMapper::call_wheel() const {
    using enum view::WheelSector;
    if (!is_wheel_open()) return std::nullopt;
    const Offset pointing{balance(input::Action::yaw_right), balance(input::Action::pitch_down)};
    if (std::hypot(pointing.right, pointing.down) < wheel_threshold) return centre;
    if (std::abs(pointing.right) > std::abs(pointing.down)) return pointing.right > 0 ? right : left;
    return pointing.down > 0 ? down : up;
}

void InputMapper::centre_pointer() {
    aim_ = {};
    move_stick(0, 0);
}

void InputMapper::press(input::Action action, const input::Control& control) {
    const auto shift_power = [this](sim::Power to) { power_ = power_ == to ? sim::Power::balanced : to; };
    const double notch = control.kind == input::Control::Kind::wheel ? throttle_per_notch : 0;
    tapped_.insert(action);
    if (notch > 0 && (action == input::Action::faster || action == input::Action::slower)) matches_speed_ = false;
    switch (action) {
    case input::Action::faster: throttle_ = std::min(throttle_ + notch, 1.0); break;
    case input::Action::slower:
        throttle_ = std::max(throttle_ - notch, 0.0);
        cruise_ = false;
        break;
    case input::Action::fire: cruise_ = false; break;
    case input::Action::cruise: cruise_ = !cruise_; break;
    case input::Action::match_speed: matches_speed_ = !matches_speed_; break;
    case input::Action::centre_stick: move_stick(0, 0); break;
    case input::Action::switch_gun: second_gun_ = !second_gun_; break;
    case input::Action::power_engines: shift_power(sim::Power::engines); break;
    case input::Action::power_shields: shift_power(sim::Power::shields); break;
    case input::Action::power_guns: shift_power(sim::Power::guns); break;
    default: break;
    }
}

void InputMapper::move_pointer(const input::PointerEvent& move) {
    const double sensitivity = settings_->sensitivity / 100.0;
    const double right = move.right * sensitivity;
    const double down = (settings_->invert_pointer && !is_wheel_open() ? -move.down : move.down) * sensitivity;
    if (!aims_directly()) return move_stick(stick_.right + right / stick_radius, stick_.down + down / stick_radius);
    const Offset wanted{aim_.right + right * degrees_per_count, aim_.down + down * degrees_per_count};
    const double excess = std::max(std::hypot(wanted.right, wanted.down) / (*turn_rate_ * most_ticks_of_aim), 1.0);
    aim_ = {wanted.right / excess, wanted.down / excess};
}

void InputMapper::set_turn_rate(std::optional<Angle> per_tick) {
    const bool was_direct = aims_directly();
    turn_rate_ = per_tick ? std::optional(per_tick->degrees().to_double()) : std::nullopt;
    if (aims_directly() != was_direct) centre_pointer();
}

// Holds the stick for one tick so as to turn by what is left of the aim, or by as much of it as the ship can.
void InputMapper::turn_toward_aim() {
    const double rate = *turn_rate_;
    const double full_stick = std::max(std::hypot(aim_.right, aim_.down), rate);
    const auto as_sent = [&](double degrees) { return to_axis(degrees / full_stick) / double{sim::axis_limit}; };
    const Offset deflection{as_sent(aim_.right), as_sent(aim_.down)};
    aim_ = {aim_.right - deflection.right * rate, aim_.down - deflection.down * rate};
    set_pointer_strengths(deflection);
}

void InputMapper::move_stick(double right, double down) {
    const double reach = std::max(std::hypot(right, down), 1.0);
    stick_ = {right / reach, down / reach};
    const double deflection = std::hypot(stick_.right, stick_.down);
    const double gain = deflection > 0 ? input::apply_tuning(deflection, stick_tuning) / deflection : 0;
    set_pointer_strengths({stick_.right * gain, stick_.down * gain});
}

void InputMapper::set_pointer_strengths(Offset deflection) {
    for (const int sign : {-1, 1}) {
        strengths_[{input::Control::pointer(input::pointer_x, sign), {}}] = std::max(deflection.right * sign, 0.0);
        strengths_[{input::Control::pointer(input::pointer_y, sign), {}}] = std::max(deflection.down * sign, 0.0);
    }
}

// The bindings say whether an axis is two directions or a pedal, so each reading of it is kept.
void InputMapper::move_axis(const input::JoystickAxisEvent& move, std::vector<input::Action>& pressed) {
    const input::JoystickId& id = devices_->in_slot(move.slot)->id;
    const input::AxisTuning tuning = settings_->tuning(id, move.axis);
    const double position = input::apply_tuning(move.position, tuning);
    for (const int sign : {-1, 1}) {
        const double pedal = std::abs(input::apply_tuning(input::travel_toward(sign, move.position), tuning));
        set_strength({input::Control::axis(id, move.axis, sign), move.slot}, std::max(position * sign, 0.0), pressed);
        set_strength({input::Control::pedal(id, move.axis, sign), move.slot}, pedal, pressed);
    }
}

void InputMapper::advance(Duration elapsed) {
    const double seconds = std::chrono::duration<double>(elapsed).count();
    const double kept = std::exp(-fastest_centring * settings_->centring / 100 * seconds);
    if (!is_wheel_open()) {
        move_stick(stick_.right * kept, stick_.down * kept);
        if (calling_for_) *calling_for_ += elapsed;
        if (is_wheel_open()) centre_pointer();
    }
    if (is_sliding()) sliding_for_ += elapsed;
    stopped_for_ = throttle_ <= 0 && held(input::Action::slower) && !is_sliding() ? stopped_for_ + elapsed : Duration{};
    move_throttle(seconds);
}

// Keys move the throttle, and a lever takes it back when it is next moved.
void InputMapper::move_throttle(double seconds) {
    const double push = is_sliding() ? 0 : balance(input::Action::faster);
    if (push != 0) matches_speed_ = false;
    if (is_matching_speed()) throttle_ = *matching_throttle_;
    throttle_ = std::clamp(throttle_ + push * throttle_per_second * seconds, 0.0, 1.0);
    for (const input::Control& lever : settings_->bindings[input::Action::throttle]) {
        const auto position = devices_->position(lever.joystick, lever.index);
        if (!focused_ || !lever.whole_axis() || lever.is_legacy || !position) continue;
        const int sign = settings_->tuning(lever.joystick, lever.index).inverted ? -lever.sign : lever.sign;
        const double setting = input::travel_toward(sign, *position);
        const bool lever_in_charge = !lever_ || (*lever_ == throttle_ && !matches_speed_);
        if (lever_in_charge || std::abs(setting - *lever_) > lever_jitter) {
            matches_speed_ = false;
            throttle_ = setting;
            lever_ = setting;
        }
        return;
    }
}

sim::Input InputMapper::take_input() {
    if (aims_directly()) turn_toward_aim();
    const auto active = [this](input::Action action) { return held(action) || tapped_.contains(action); };
    const bool reversing = stopped_for_ > stop_before_reverse;
    const bool sliding = is_sliding();
    const double slide_right = sliding ? balance(input::Action::roll_right) : 0;
    const double slide_up = sliding ? balance(input::Action::faster) : 0;
    const sim::Input input{.pitch = to_axis(is_wheel_open() ? 0 : balance(input::Action::pitch_down)),
                           .yaw = to_axis(is_wheel_open() ? 0 : balance(input::Action::yaw_right)),
                           .roll = to_axis(sliding ? 0 : balance(input::Action::roll_left)),
                           .strafe = to_axis(balance(input::Action::strafe_right) + slide_right),
                           .lift = to_axis(balance(input::Action::rise) + slide_up),
                           .throttle = to_axis(reversing ? -strength(input::Action::slower) : throttle_),
                           .fire = active(input::Action::fire),
                           .launch = active(input::Action::launch),
                           .flare = active(input::Action::flare),
                           .boost = active(input::Action::boost),
                           .cruise = cruise_,
                           .second_gun = second_gun_,
                           .power = power_};
    tapped_.clear();
    return input;
}

void InputMapper::release() {
    strengths_.clear();
    calling_for_.reset();
    tapped_.clear();
    stick_ = {};
    aim_ = {};
}

void InputMapper::begin_life() {
    throttle_ = starting_throttle;
    lever_.reset();
    matches_speed_ = false;
    cruise_ = false;
    centre_pointer();
}

double InputMapper::strength(input::Action action) const {
    double strongest = 0;
    for (const input::Control& control : settings_->bindings[action]) {
        strongest = std::max(strongest, strength_for(action, control));
    }
    return strongest;
}

bool InputMapper::held(input::Action action) const {
    return is_held_by_sliding(action) ||
           std::ranges::any_of(settings_->bindings[action], [&](const input::Control& control) {
               return is_pressed(control, strength_for(action, control));
           });
}

bool InputMapper::is_held_by_sliding(input::Action action) const {
    const auto is_down = [this](const input::Control& control) {
        return control.is_on_joystick() && is_pressed(control, strength_of(control));
    };
    return std::ranges::any_of(input::all_actions, [&](input::Action other) {
        return input::info_of(other).while_sliding == action && is_sliding() &&
               std::ranges::any_of(settings_->bindings[other], is_down);
    });
}

bool InputMapper::is_sliding() const {
    return std::ranges::any_of(settings_->bindings[input::Action::slide], [this](const input::Control& control) {
        return is_pressed(control, strength_of(control));
    });
}

double InputMapper::strength_for(input::Action action, const input::Control& control) const {
    const double strength = strength_of(control);
    return strength > 0 && settings_->bindings.action_of(control, in_replay_) == action ? strength : 0;
}

double InputMapper::strength_of(const input::Control& control) const {
    double strongest = 0;
    for (auto at = strengths_.lower_bound({control, {}}); at != strengths_.end() && at->first.first == control; ++at) {
        strongest = std::max(strongest, at->second);
    }
    return strongest;
}

std::optional<view::StickPosition> InputMapper::stick() const {
    const bool steers = settings_->bindings.action_of(input::Control::pointer(input::pointer_x, 1), in_replay_) ||
                        settings_->bindings.action_of(input::Control::pointer(input::pointer_y, 1), in_replay_);
    if (!steers || aims_directly()) return std::nullopt;
    return view::StickPosition{Fixed::from_double(stick_.right), Fixed::from_double(stick_.down)};
}

}  // namespace farplane::ui
