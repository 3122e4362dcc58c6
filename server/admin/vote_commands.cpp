#include "server/admin/handlers.hpp"
#include "server/settings/setting.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::handlers {
namespace {

constexpr Duration vote_ban_length = std::chrono::minutes(10);
constexpr std::size_t fewest_to_kick = 3;

void call_kick_vote(Call& call, const Person& target) {
    Powers& powers = call.powers;
    if (powers.is_admin(target.key)) throw BadInput("an admin cannot be voted off");
    const auto carry_out = [&powers, target] {
        const Ban ban{target.key, Cidr{target.address.host}, target.name, "voted off",
                      powers.wall_now + vote_ban_length};
        kick_those(
            powers, [&](const Person& person) { return person.key == target.key; }, describe(ban, powers.wall_now));
        powers.bans.add(ban, powers.wall_now);
    };
    powers.votes.call(*call.caller.player, "kick " + target.name, carry_out, fewest_to_kick, powers.now);
}

// Players do not overrule the host.
void require_open_to_vote(const Powers& powers, Stage stage) {
    const RotationWish& wish = powers.settings.rotation;
    if (powers.draining) throw BadInput("the server is about to stop");
    if (powers.match.round().held) throw BadInput("an admin is arranging this match");
    if (wish.mode && stage.mode != *wish.mode) throw BadInput("the host has fixed the mode");
    if (wish.arena && stage.arena != parse_arena(*wish.arena, powers.content))
        throw BadInput("the host has fixed the arena");
}

void call_stage_vote(Call& call, Stage stage) {
    Powers& powers = call.powers;
    require_open_to_vote(powers, stage);
    const auto carry_out = [&powers, stage] {
        require_open_to_vote(powers, stage);
        play_now(powers.match, stage);
    };
    powers.votes.call(*call.caller.player, "play " + describe(stage, powers.content), carry_out, 1, powers.now);
}

}  // namespace

std::string vote(Call& call) {
    const Powers& powers = call.powers;
    if (!powers.settings.votes) throw BadInput("this server does not hold votes");
    if (powers.is_muted(call.caller.player->key)) throw BadInput("you are muted");
    const std::string kind = folded(call.words.next());
    if (call.words.empty()) throw Words::Misfit{};

    if (kind == "arena") {
        call_stage_vote(call, stage_with_arena(powers, call.words.rest()));
    } else if (kind == "mode") {
        call_stage_vote(call, stage_with_mode(powers, call.words.rest()));
    } else if (kind == "kick") {
        call_kick_vote(call, take_person(powers.match, call.words));
    } else {
        throw Words::Misfit{};
    }
    return {};
}

std::string yes(Call& call) {
    call.powers.votes.cast(*call.caller.player, true);
    return "you voted yes";
}

std::string no(Call& call) {
    call.powers.votes.cast(*call.caller.player, false);
    return "you voted no";
}

}  // namespace farplane::handlers
