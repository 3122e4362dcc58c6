#include "client/ui/match/prompts.hpp"

#include <fmt/format.h>

#include <vector>

namespace farplane::ui {
namespace {

struct PromptPart {
    std::string controls;
    std::string_view what;
};

std::string prompt_of(const std::vector<PromptPart>& parts) {
    std::string prompt;
    for (const auto& [controls, what] : parts) {
        if (!controls.empty()) prompt += fmt::format("{}[{}] {}", prompt.empty() ? "" : "  ·  ", controls, what);
    }
    return prompt;
}

// A prompt is empty if none of its actions has a control. The menu is then the way to them.
std::string or_by_menu(const std::string& prompt, const ControlNames& names, const char* words) {
    if (!prompt.empty()) return prompt;
    return prompt_of({{names.of({input::Action::menu}), words}});
}

}  // namespace

std::string warm_up_prompt(const ControlNames& names) {
    const std::string prompt =
        prompt_of({{names.of({input::Action::ready}), "ready"}, {names.of({input::Action::hangar}), "ship and team"}});
    return or_by_menu(prompt, names, "ready, ship and team");
}

// Without a control for the hangar, the menu is the way to it.
std::string briefing_prompt(const ControlNames& names, bool is_last_page, bool can_invite) {
    const std::string fire = names.of({input::Action::fire});
    if (!is_last_page) return prompt_of({{fire, "read on"}});
    const std::string hangar = names.of({input::Action::hangar});
    std::vector<PromptPart> parts{{fire.empty() ? names.of({input::Action::ready}) : fire, "launch"}, {hangar, "ship"}};
    if (can_invite || hangar.empty())
        parts.push_back({names.of({input::Action::menu}), can_invite ? "invite" : "ship"});
    return prompt_of(parts);
}

std::string debrief_prompt(const ControlNames& names) {
    return prompt_of(
        {{names.of({input::Action::ready}), "go on"}, {names.of({input::Action::menu}), "menu and debrief"}});
}

std::string skip_prompt(const ControlNames& names) {
    const std::string prompt = prompt_of({{names.of({input::Action::ready}), "skip this step"}});
    return or_by_menu(prompt, names, "menu, to skip this step");
}

std::string respawn_prompt(const ControlNames& names) {
    const std::string prompt = prompt_of({{names.of({input::Action::map}), "choose where to spawn"}});
    return or_by_menu(prompt, names, "menu, then map, to choose where to spawn");
}

std::string map_prompt(const ControlNames& names, bool can_choose_spawn, bool can_order) {
    const bool has_mouse = !names.uses_joystick();
    std::vector<PromptPart> parts;
    if (can_choose_spawn) {
        parts.push_back({names.of({input::Action::target_next, input::Action::target_nearest}),
                         has_mouse ? "where to spawn (or click)" : "where to spawn"});
    }
    if (can_order) {
        parts.push_back({names.of({input::Action::target_ahead}),
                         has_mouse ? "order the wing (or right-click)" : "order the wing"});
    }
    return prompt_of(parts);
}

std::string spectator_prompt(const ControlNames& names, view::SpectatorCamera camera) {
    const std::string what = fmt::format("camera ({})", view::spectator_camera_names[static_cast<std::size_t>(camera)]);
    return prompt_of({{names.of({input::Action::camera}), what},
                      {names.of({input::Action::target_next, input::Action::target_nearest}), "next or previous ship"},
                      {names.of({input::Action::map}), "map"}});
}

}  // namespace farplane::ui
