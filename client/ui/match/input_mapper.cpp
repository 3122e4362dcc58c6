#include "client/ui/match/input_mapper.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace farplane::ui {
namespace {

using namespace std::chrono_literals;

constexpr double press_threshold = 0.5;
constexpr double stick_radius = 260;  // desktop pixels to full deflection, at a sensitivity of 100%
constexpr input::AxisTuning stick_tuning{.dead_zone = 2, .curve = 25};
constexpr double fastest_centring = 10;  // at 100%, the stick decays as exp(-10 * seconds)

constexpr double starting_throttle = 0.7;
constexpr double throttle_per_second = 1.25;
constexpr double throttle_per_notch = 0.1;
constexpr double lever_jitter = 0.02;
constexpr Duration stop_before_reverse = 300ms;

sim::Axis to_axis(double share) {
    return static_cast<sim::Axis>(std::lround(std::clamp(share, -1.0, 1.0) * sim::axis_limit));
}

}  // namespace

std::vector<input::Action> InputMapper::handle(const input::InputEvent& event) {
    std::vector<input::Action> pressed;
    if (const auto* focus = std::get_if<input::FocusEvent>(&event)) {
        focused_ = focus->focused;
        release();
    } else if (const auto* key = std::get_if<input::KeyEvent>(&event); key && !key->repeat) {
        set_strength(input::Control::of(key->key), key->down, pressed);
    } else if (const auto* click = std::get_if<input::MouseButtonEvent>(&event)) {
        set_strength(input::Control::of(click->button), click->down, pressed);
    } else if (const auto* wheel = std::get_if<input::WheelEvent>(&event)) {
        // A notch is a press and a release.
        const input::Control control = input::Control::wheel(wheel->notches > 0 ? 1 : -1);
        set_strength(control, 1, pressed);
        set_strength(control, 0, pressed);
    } else if (std::holds_alternative<input::JoystickPlugEvent>(event)) {
        std::erase_if(strengths_, [this](const auto& entry) {
            return !entry.first.joystick.empty() && !joysticks_->find(entry.first.joystick);
        });
    } else if (!focused_) {
        // The pointer and the joysticks still report to a window in the background.
    } else if (const auto* move = std::get_if<input::PointerEvent>(&event)) {
        const double scale = settings_->sensitivity / 100.0 / stick_radius;
        const int down = settings_->invert_pointer ? -move->down : move->down;
        move_stick(stick_.right + move->right * scale, stick_.down + down * scale);
    } else if (const auto* push = std::get_if<input::JoystickAxisEvent>(&event);
               push && joysticks_->in_slot(push->slot)) {
        move_axis(*push, pressed);
    } else if (const auto* button = std::get_if<input::JoystickButtonEvent>(&event)) {
        if (const input::Joystick* joystick = joysticks_->in_slot(button->slot)) {
            set_strength(input::Control::button(joystick->id, button->button), button->down, pressed);
        }
    }
    return pressed;
}

void InputMapper::set_strength(const input::Control& control, double strength, std::vector<input::Action>& pressed) {
    const double before = std::exchange(strengths_[control], strength);
    const auto action = settings_->bindings.action_of(control, in_replay_);
    if (!action || before >= press_threshold || strength < press_threshold) return;
    pressed.push_back(*action);
    press(*action, control);
}

void InputMapper::press(input::Action action, const input::Control& control) {
    const auto shift_power = [this](sim::Power to) { power_ = power_ == to ? sim::Power::balanced : to; };
    const double notch = control.kind == input::Control::Kind::wheel ? throttle_per_notch : 0;
    tapped_.insert(action);
    switch (action) {
    case input::Action::faster: throttle_ = std::min(throttle_ + notch, 1.0); break;
    case input::Action::slower:
        throttle_ = std::max(throttle_ - notch, 0.0);
        cruise_ = false;
        break;
    case input::Action::fire: cruise_ = false; break;
    case input::Action::cruise: cruise_ = !cruise_; break;
    case input::Action::centre_stick: move_stick(0, 0); break;
    case input::Action::switch_gun: second_gun_ = !second_gun_; break;
    case input::Action::power_engines: shift_power(sim::Power::engines); break;
    case input::Action::power_shields: shift_power(sim::Power::shields); break;
    case input::Action::power_guns: shift_power(sim::Power::guns); break;
    default: break;
    }
}

void InputMapper::move_stick(double right, double down) {
    const double reach = std::max(std::hypot(right, down), 1.0);
    stick_ = {right / reach, down / reach};
    const double deflection = std::hypot(stick_.right, stick_.down);
    const double gain = deflection > 0 ? input::apply_tuning(deflection, stick_tuning) / deflection : 0;
    for (const int sign : {-1, 1}) {
        strengths_[input::Control::pointer(input::pointer_x, sign)] = std::max(stick_.right * gain * sign, 0.0);
        strengths_[input::Control::pointer(input::pointer_y, sign)] = std::max(stick_.down * gain * sign, 0.0);
    }
}

void InputMapper::move_axis(const input::JoystickAxisEvent& move, std::vector<input::Action>& pressed) {
    const input::JoystickId& id = joysticks_->in_slot(move.slot)->id;
    const double position = input::apply_tuning(move.position, settings_->tuning(id, move.axis));
    for (const int sign : {-1, 1})
        set_strength(input::Control::axis(id, move.axis, sign), std::max(position * sign, 0.0), pressed);
}

void InputMapper::advance(Duration elapsed) {
    const double seconds = std::chrono::duration<double>(elapsed).count();
    const double kept = std::exp(-fastest_centring * settings_->centring / 100 * seconds);
    move_stick(stick_.right * kept, stick_.down * kept);
    stopped_for_ = throttle_ <= 0 && held(input::Action::slower) ? stopped_for_ + elapsed : Duration{};
    move_throttle(seconds);
}

// Keys move the throttle, and a lever takes it back when it is next moved.
void InputMapper::move_throttle(double seconds) {
    throttle_ = std::clamp(throttle_ + balance(input::Action::faster) * throttle_per_second * seconds, 0.0, 1.0);
    for (const input::Control& lever : settings_->bindings[input::Action::throttle]) {
        const auto position = joysticks_->position(lever.joystick, lever.index);
        if (!focused_ || lever.kind != input::Control::Kind::joystick_axis || !position) continue;
        const int sign = settings_->tuning(lever.joystick, lever.index).inverted ? -lever.sign : lever.sign;
        const double setting = (*position * sign + 1) / 2;
        const bool lever_in_charge = !lever_ || *lever_ == throttle_;
        if (lever_in_charge || std::abs(setting - *lever_) > lever_jitter) {
            throttle_ = setting;
            lever_ = setting;
        }
        return;
    }
}

sim::Input InputMapper::take_input() {
    const auto active = [this](input::Action action) { return held(action) || tapped_.contains(action); };
    const bool reversing = stopped_for_ > stop_before_reverse;
    const sim::Input input{.pitch = to_axis(balance(input::Action::pitch_down)),
                           .yaw = to_axis(balance(input::Action::yaw_right)),
                           .roll = to_axis(balance(input::Action::roll_left)),
                           .strafe = to_axis(balance(input::Action::strafe_right)),
                           .lift = to_axis(balance(input::Action::rise)),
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
    tapped_.clear();
    stick_ = {};
}

void InputMapper::begin_life() {
    throttle_ = starting_throttle;
    lever_.reset();
    cruise_ = false;
    move_stick(0, 0);
}

double InputMapper::strength(input::Action action) const {
    double strongest = 0;
    for (const input::Control& control : settings_->bindings[action]) {
        const auto found = strengths_.find(control);
        if (found == strengths_.end() || found->second <= strongest) continue;
        if (settings_->bindings.action_of(control, in_replay_) == action) strongest = found->second;
    }
    return strongest;
}

bool InputMapper::held(input::Action action) const { return strength(action) >= press_threshold; }

std::optional<view::StickPosition> InputMapper::stick() const {
    const bool steers = settings_->bindings.action_of(input::Control::pointer(input::pointer_x, 1), in_replay_) ||
                        settings_->bindings.action_of(input::Control::pointer(input::pointer_y, 1), in_replay_);
    if (!steers) return std::nullopt;
    return view::StickPosition{Fixed::from_double(stick_.right), Fixed::from_double(stick_.down)};
}

}  // namespace farplane::ui
