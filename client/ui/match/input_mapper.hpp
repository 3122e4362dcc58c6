#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "client/ui/settings.hpp"
#include "client/view/overlay.hpp"
#include "shared/sim/input.hpp"
#include "shared/system/clock.hpp"

namespace farplane::ui {

// Turns device events into actions and into the ship's Input, by the player's bindings. Each frame, call handle() for
// each event, advance() once, then take_input() for each tick that is due.
class InputMapper {
public:
    // Both must outlive it, and `devices` sees each event first.
    InputMapper(const Settings& settings, const input::Devices& devices, bool in_replay = false)
        : settings_(&settings), devices_(&devices), in_replay_(in_replay) {}

    // Returns the actions that the event has just pressed.
    std::vector<input::Action> handle(const input::InputEvent& event);
    void advance(Duration elapsed);

    // A tap that began and ended since the last one still counts, once. The target is left unset.
    [[nodiscard]] sim::Input take_input();

    // Lets go of everything but the throttle, as when a menu opens. An axis counts again once it moves.
    void release();

    // A new ship starts at fighting speed, with the cruise drive off.
    void begin_life();
    void stop_cruise() { cruise_ = false; }

    // The throttle that would keep pace with the target, if there is one. The `match_speed` action holds the throttle
    // there, until the pilot moves it.
    void set_matching_throttle(std::optional<double> throttle) { matching_throttle_ = throttle; }
    [[nodiscard]] bool is_matching_speed() const { return matches_speed_ && matching_throttle_; }

    // How far the ship turns in one tick at full stick, which direct aim needs. Nothing while the pointer steers a
    // camera instead, which it always does as a stick.
    void set_turn_rate(std::optional<Angle> per_tick);

    // Without a wing to call to, the call control does nothing, or only what it shares.
    void allow_calls(bool allowed);
    // Where the pilot points while the call control is held, which steers nothing meanwhile. Nothing during a tap.
    [[nodiscard]] std::optional<view::WheelSector> call_wheel() const;
    // Action::call is pressed as its control is let go, and this is what was chosen then.
    [[nodiscard]] view::WheelSector chosen_call() const { return chosen_call_; }

    // From 0 to 1.
    [[nodiscard]] double strength(input::Action action) const;
    [[nodiscard]] bool held(input::Action action) const;

    // From -1 to 1: the action, less its opposite.
    [[nodiscard]] double balance(input::Action action) const {
        return strength(action) - strength(*input::opposite_of(action));
    }

    // Nothing unless the pointer steers as a stick.
    [[nodiscard]] std::optional<view::StickPosition> stick() const;

private:
    // A control and the slot of its device, since all pads have the same controls. The keyboard and mouse have none.
    using Source = std::pair<input::Control, std::optional<int>>;

    // To the right and down.
    struct Offset {
        double right = 0;
        double down = 0;
    };

    [[nodiscard]] bool aims_directly() const {
        return settings_->aim == AimStyle::direct && turn_rate_ && !is_wheel_open();
    }
    [[nodiscard]] bool is_wheel_open() const;

    // 0 if a replay has taken the control from this action.
    [[nodiscard]] double strength_for(input::Action action, const input::Control& control) const;
    [[nodiscard]] double strength_of(const input::Control& control) const;  // on the device where it is most
    [[nodiscard]] bool is_sliding() const;
    [[nodiscard]] bool is_held_by_sliding(input::Action action) const;

    void move_pointer(const input::PointerEvent& move);
    void set_pointer_strengths(Offset deflection);
    void turn_toward_aim();
    void set_strength(const Source& source, double strength, std::vector<input::Action>& pressed);
    void use_call_control(const input::Control& control, bool is_down, std::vector<input::Action>& pressed);
    void centre_pointer();
    void press(input::Action action, const input::Control& control);
    void move_stick(double right, double down);
    void move_axis(const input::JoystickAxisEvent& move, std::vector<input::Action>& pressed);
    void move_throttle(double seconds);

    const Settings* settings_;
    const input::Devices* devices_;
    bool in_replay_;
    bool focused_ = true;

    std::map<Source, double> strengths_;
    std::set<input::Action> tapped_;
    Offset stick_;  // the virtual stick that the pointer moves, within the unit circle
    Offset aim_;    // with direct aim, the degrees that the pointer has asked for and the ship has yet to turn
    std::optional<double> turn_rate_;  // degrees in a tick
    double throttle_ = 0;
    Duration stopped_for_{};
    Duration sliding_for_{};
    bool calls_allowed_ = false;
    std::optional<Duration> calling_for_;
    view::WheelSector chosen_call_{};
    std::optional<double> lever_;  // where the throttle lever was when it last set the throttle
    std::optional<double> matching_throttle_;
    bool matches_speed_ = false;
    bool cruise_ = false;
    bool second_gun_ = false;
    sim::Power power_ = sim::Power::balanced;
};

}  // namespace farplane::ui
