#include "client/input/action.hpp"

#include <algorithm>

namespace farplane::input {
namespace {

using enum ActionGroup;

constexpr auto action_table = std::to_array<ActionInfo>({
    {Action::pitch_up, flight, "pitch_up", "Nose up", Action::pitch_down},
    {Action::pitch_down, flight, "pitch_down", "Nose down", Action::pitch_up},
    {Action::yaw_left, flight, "yaw_left", "Turn left", Action::yaw_right},
    {Action::yaw_right, flight, "yaw_right", "Turn right", Action::yaw_left},
    {Action::roll_left, flight, "roll_left", "Roll left", Action::roll_right},
    {Action::roll_right, flight, "roll_right", "Roll right", Action::roll_left},
    {Action::strafe_left, flight, "strafe_left", "Slide left", Action::strafe_right},
    {Action::strafe_right, flight, "strafe_right", "Slide right", Action::strafe_left},
    {Action::rise, flight, "rise", "Slide up", Action::sink},
    {Action::sink, flight, "sink", "Slide down", Action::rise},
    {Action::slide, flight, "slide", "Hold to slide"},
    {Action::faster, flight, "faster", "Faster", Action::slower},
    {Action::slower, flight, "slower", "Slower, reverse", Action::faster},
    {Action::throttle, flight, "throttle", "Throttle lever"},
    {Action::match_speed, flight, "match_speed", "Match speed"},
    {Action::centre_stick, flight, "centre_stick", "Centre the pointer"},
    {Action::boost, flight, "boost", "Boost"},
    {Action::cruise, flight, "cruise", "Cruise drive"},
    {Action::fire, combat, "fire", "Fire"},
    {Action::launch, combat, "launch", "Launch missile"},
    {Action::flare, combat, "flare", "Drop flare"},
    {Action::switch_gun, combat, "switch_gun", "Switch gun", {}, Action::match_speed},
    {Action::power_engines, combat, "power_engines", "Power to engines"},
    {Action::power_shields, combat, "power_shields", "Power to shields"},
    {Action::power_guns, combat, "power_guns", "Power to guns"},
    {Action::target_ahead, combat, "target_ahead", "Target in crosshair", {}, Action::target_objective},
    {Action::target_nearest, combat, "target_nearest", "Target nearest"},
    {Action::target_next, combat, "target_next", "Target next", {}, Action::target_ally},
    {Action::target_attacker, combat, "target_attacker", "Target attacker", {}, Action::look_behind},
    {Action::target_objective, combat, "target_objective", "Target objective"},
    {Action::target_ally, combat, "target_ally", "Target ally"},
    {Action::call, combat, "call", "Mark, hold to call"},
    {Action::camera, game, "camera", "Change camera"},
    {Action::look_behind, game, "look_behind", "Look behind"},
    {Action::map, game, "map", "Tactical map"},
    {Action::scores, game, "scores", "Scoreboard"},
    {Action::chat, game, "chat", "Chat"},
    {Action::team_chat, game, "team_chat", "Team chat"},
    {Action::wing_chat, game, "wing_chat", "Wing chat"},
    {Action::ready, game, "ready", "Ready"},
    {Action::hangar, game, "hangar", "Ship and team"},
    {Action::graph, game, "graph", "Frame and link graph"},
    {Action::screenshot, game, "screenshot", "Screenshot"},
    {Action::save_clip, game, "save_clip", "Save a clip"},
    {Action::full_screen, game, "full_screen", "Full screen"},
    {Action::menu, game, "menu", "Menu"},
    {Action::replay_pause, replay, "replay_pause", "Pause"},
    {Action::replay_back, replay, "replay_back", "Skip back"},
    {Action::replay_forward, replay, "replay_forward", "Skip forward"},
    {Action::replay_slower, replay, "replay_slower", "Play slower"},
    {Action::replay_faster, replay, "replay_faster", "Play faster"},
});
static_assert(std::ranges::equal(action_table, all_actions, {}, &ActionInfo::action),
              "one row for each Action, in order");

}  // namespace

const ActionInfo& info_of(Action action) { return action_table[static_cast<std::size_t>(action)]; }

std::string_view label_of(ActionGroup group) {
    constexpr std::array<std::string_view, 4> labels{"Flight", "Combat", "Game", "Replays"};
    return labels[static_cast<std::size_t>(group)];
}

}  // namespace farplane::input
