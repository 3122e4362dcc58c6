#include "client/input/action.hpp"

namespace farplane {

const ActionText& text_of(Action action) {
    static constexpr auto texts = std::to_array<ActionText>({
        {"pitch_up", "Nose up", "Flight"},
        {"pitch_down", "Nose down"},
        {"yaw_left", "Turn left"},
        {"yaw_right", "Turn right"},
        {"roll_left", "Roll left"},
        {"roll_right", "Roll right"},
        {"strafe_left", "Slide left"},
        {"strafe_right", "Slide right"},
        {"rise", "Slide up"},
        {"sink", "Slide down"},
        {"faster", "Faster"},
        {"slower", "Slower, reverse"},
        {"throttle", "Throttle lever"},
        {"centre_stick", "Centre the pointer"},
        {"boost", "Boost"},
        {"cruise", "Cruise drive"},
        {"fire", "Fire", "Combat"},
        {"launch", "Launch missile"},
        {"flare", "Drop flare"},
        {"switch_gun", "Switch gun"},
        {"power_engines", "Power to engines"},
        {"power_shields", "Power to shields"},
        {"power_guns", "Power to guns"},
        {"target_ahead", "Target in crosshair"},
        {"target_nearest", "Target nearest"},
        {"target_next", "Target next"},
        {"target_attacker", "Target attacker"},
        {"camera", "Change camera", "Game"},
        {"map", "Tactical map"},
        {"scores", "Scoreboard"},
        {"chat", "Chat"},
        {"team_chat", "Team chat"},
        {"ready", "Ready"},
        {"hangar", "Ship and team"},
        {"graph", "Frame and link graph"},
        {"screenshot", "Screenshot"},
        {"full_screen", "Full screen"},
        {"menu", "Menu"},
        {"replay_pause", "Pause", "Replays"},
        {"replay_back", "Skip back"},
        {"replay_forward", "Skip forward"},
        {"replay_slower", "Play slower"},
        {"replay_faster", "Play faster"},
    });
    static_assert(texts.size() == action_count);
    return texts[static_cast<std::size_t>(action)];
}

}  // namespace farplane
