#include "client/app/solo_flags.hpp"

#include <fmt/core.h>

#include "shared/config/choice.hpp"
#include "shared/sim/modes/mode.hpp"

namespace farplane {
namespace {

template <typename Names>
std::size_t flag_choice(std::string_view flag, const std::string& word, const Names& names) {
    try {
        return parse_choice(word, names);
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}: {}", flag, error.what()));
    }
}

}  // namespace

LocalMatchOptions game_from_flags(const GameOptions& options, const Content& content) {
    LocalMatchOptions game;
    game.ships = options.fill.value_or(game.ships);
    if (!options.mode.empty())
        game.mode = static_cast<ModeId>(flag_choice("--mode", options.mode, names_of(all_modes())));
    if (!options.skill.empty()) game.skill = static_cast<Skill>(flag_choice("--skill", options.skill, skill_names()));
    if (!options.arena.empty())
        game.arena = content.arenas[flag_choice("--arena", options.arena, names_of(content.arenas))].name;
    return game;
}

}  // namespace farplane
