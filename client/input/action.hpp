#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace farplane::input {

// Everything that a control can be bound to. An action that has an opposite is analogue: it is as strong as its control
// is pushed.
enum class Action : std::uint8_t {
    pitch_up,
    pitch_down,
    yaw_left,
    yaw_right,
    roll_left,
    roll_right,
    strafe_left,
    strafe_right,
    rise,
    sink,
    slide,  // while held, rolling and the throttle slide instead. It may share a control, whose tap does the other
    faster,
    slower,
    throttle,  // a lever, over its whole travel
    match_speed,
    centre_stick,
    boost,
    cruise,

    fire,
    launch,
    flare,
    switch_gun,
    power_engines,
    power_shields,
    power_guns,
    target_ahead,
    target_nearest,
    target_next,
    target_attacker,
    target_objective,
    target_ally,

    call,  // a tap marks, and a hold offers the other calls. On a joystick it may share a control with `camera`
    camera,
    look_behind,
    map,
    scores,
    chat,
    team_chat,
    wing_chat,
    ready,
    hangar,
    graph,
    screenshot,
    save_clip,  // in a replay, it opens the page that exports a video
    full_screen,
    menu,

    // A replay's actions may share a control with an action above. In a replay, the control then does only these.
    replay_pause,
    replay_back,
    replay_forward,
    replay_slower,
    replay_faster,
};

inline constexpr std::size_t action_count = static_cast<std::size_t>(Action::replay_faster) + 1;

inline constexpr auto all_actions = [] {
    std::array<Action, action_count> actions{};
    for (std::size_t i = 0; i < action_count; ++i) actions[i] = static_cast<Action>(i);
    return actions;
}();

enum class ActionGroup : std::uint8_t { flight, combat, game, replay };

struct ActionInfo {
    Action action;
    ActionGroup group;
    std::string_view key;  // in the settings file
    std::string_view label;
    std::optional<Action> opposite;       // what the other direction of an axis does
    std::optional<Action> while_sliding;  // what its button on a pad or a stick does instead while `slide` is held
};

[[nodiscard]] const ActionInfo& info_of(Action action);
[[nodiscard]] std::string_view label_of(ActionGroup group);

[[nodiscard]] inline bool is_replay_action(Action action) { return info_of(action).group == ActionGroup::replay; }
[[nodiscard]] inline std::optional<Action> opposite_of(Action action) { return info_of(action).opposite; }

}  // namespace farplane::input
