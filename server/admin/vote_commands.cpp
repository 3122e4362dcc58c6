#include "server/admin/handlers.hpp"
#include "server/settings/setting.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::handlers {
namespace {

constexpr Duration vote_ban_length = std::chrono::minutes(10);
constexpr std::size_t fewest_to_kick = 3;

void call_kick_vote(Call& call, const Person& target) {
    AdminContext& context = call.context;
    if (context.is_admin(target.key)) throw BadInput("an admin cannot be voted off");
    const auto carry_out = [&context, target] {
        const Ban ban{target.key, Cidr{target.address.host}, target.name, "voted off",
                      context.wall_now + vote_ban_length};
        kick_matching(
            context, [&](const Person& person) { return person.key == target.key; }, describe(ban, context.wall_now));
        context.bans.add(ban, context.wall_now);
    };
    context.votes.call(*call.caller.player, "kick " + target.name, carry_out, fewest_to_kick, context.now);
}

// Players do not overrule the host.
void require_open_to_vote(const AdminContext& context, Stage stage) {
    const RotationSpec& spec = context.settings.rotation;
    if (context.draining) throw BadInput("the server is about to stop");
    if (context.match.round().held) throw BadInput("an admin is arranging this match");
    if (spec.mode && stage.mode != *spec.mode) throw BadInput("the host has fixed the mode");
    if (spec.arena && stage.arena != parse_arena(*spec.arena, context.content))
        throw BadInput("the host has fixed the arena");
}

void call_stage_vote(Call& call, Stage stage) {
    AdminContext& context = call.context;
    require_open_to_vote(context, stage);
    const auto carry_out = [&context, stage] {
        require_open_to_vote(context, stage);
        play_now(context.match, stage);
    };
    context.votes.call(*call.caller.player, "play " + describe(stage, context.content), carry_out, 1, context.now);
}

}  // namespace

std::string vote(Call& call) {
    const AdminContext& context = call.context;
    if (!context.settings.votes) throw BadInput("this server does not hold votes");
    if (context.is_muted(call.caller.player->key)) throw BadInput("you are muted");
    const std::string kind = folded(call.arguments.next());
    if (call.arguments.empty()) throw Arguments::UsageError{};

    if (kind == "arena") {
        call_stage_vote(call, stage_with_arena(context, call.arguments.rest()));
    } else if (kind == "mode") {
        call_stage_vote(call, stage_with_mode(context, call.arguments.rest()));
    } else if (kind == "kick") {
        call_kick_vote(call, take_person(context.match, call.arguments));
    } else {
        throw Arguments::UsageError{};
    }
    return {};
}

std::string yes(Call& call) {
    call.context.votes.cast(*call.caller.player, true);
    return "you voted yes";
}

std::string no(Call& call) {
    call.context.votes.cast(*call.caller.player, false);
    return "you voted no";
}

}  // namespace farplane::handlers
