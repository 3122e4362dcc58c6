#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace farplane {

// All that a control can be bound to. The first twelve are six pairs of opposites, each as strong as it is pushed.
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
    faster,
    slower,
    throttle,  // a lever, over its whole travel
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

    camera,
    map,
    scores,
    chat,
    team_chat,
    ready,
    hangar,
    graph,
    screenshot,
    full_screen,
    menu,

    // In a replay these take their controls from the others.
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

[[nodiscard]] constexpr bool is_replay_action(Action action) { return action >= Action::replay_pause; }

[[nodiscard]] constexpr std::optional<Action> opposite_of(Action action) {
    if (action >= Action::throttle) return std::nullopt;
    return static_cast<Action>(static_cast<int>(action) ^ 1);
}

struct ActionText {
    std::string_view key;  // in the settings file
    std::string_view label;
    std::string_view heading;  // set on the first action of each group
};

[[nodiscard]] const ActionText& text_of(Action action);

}  // namespace farplane
