#include <fmt/format.h>

#include "server/admin/handlers.hpp"
#include "server/arranged/organiser.hpp"
#include "shared/config/quantity.hpp"
#include "shared/sim/round/pause.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::admin::handlers {
namespace {

arranged::Organiser& organiser_of(const Call& call) {
    if (call.context.organiser == nullptr) throw BadInput("this server has no data_dir, and so no arranged matches");
    return *call.context.organiser;
}

// None unless the caller has a seat in an arranged match.
Team team_in_match(const Call& call) {
    const std::optional<match::Arrangement>& arrangement = call.context.match.settings().arrangement;
    const std::optional<match::ClientInfo>& player = call.caller.player;
    return arrangement && player && player->ship ? arrangement->team_of(player->key) : Team::none;
}

// A moderator who plays in the match is one of the players.
bool pauses_as_staff(const Call& call) {
    return call.rank() == Rank::admin || (call.rank() == Rank::moderator && team_in_match(call) == Team::none);
}

arranged::TeamPauses* team_pauses_of(const Call& call) {
    return call.context.organiser != nullptr ? call.context.organiser->team_pauses() : nullptr;
}

arranged::TeamPauses& require_team_pauses(const Call& call) {
    if (team_in_match(call) == Team::none) throw BadInput("that is for the staff, and the teams of an arranged match");
    arranged::TeamPauses* pauses = team_pauses_of(call);
    if (pauses == nullptr) throw BadInput("play is not under way");
    return *pauses;
}

std::string set_ready(Call& call, bool ready) {
    match::Match& match = call.context.match;
    if (!call.caller.player->ship) throw BadInput("you are a spectator");
    if (match.round_status().phase != sim::Phase::warm_up) throw BadInput("this is no warm-up");
    match.set_ready(*call.caller.player->ship, ready);
    return ready ? "you are ready" : "you are not ready";
}

}  // namespace

void require_no_match(const AdminContext& context) {
    if (context.match.settings().arrangement) throw BadInput("an arranged match is under way");
}

std::string arrange(Call& call) {
    arranged::Organiser& organiser = organiser_of(call);
    if (call.arguments.empty()) return organiser.describe();

    Arguments words = call.arguments;
    const std::string action = words.next_is_quoted() ? "" : folded(words.next());
    if (action == "cancel") {
        words.finish();
        organiser.cancel();
        return "cancelled: its result is in " + organiser.result_file().string();
    }
    if (action == "forfeit") {
        const Team loser = take_team(words);
        words.finish();
        organiser.forfeit(loser);
        return "forfeited: its result is in " + organiser.result_file().string();
    }
    if (call.context.draining) throw BadInput("the server stops after this round: `drain off` first");
    organiser.begin(call.arguments.rest());
    return fmt::format("{}\nits result will be in {}", organiser.describe(), organiser.result_file().string());
}

std::string score(Call& call) {
    const std::optional<match::Arrangement>& arrangement = call.context.match.settings().arrangement;
    const bool sees_it_late =
        arrangement && arrangement->spectator_delay > Ticks{} && team_in_match(call) == Team::none;
    if (sees_it_late && call.rank() == Rank::player) throw BadInput("that would give the live game away");
    return organiser_of(call).describe();
}

std::string ready(Call& call) { return set_ready(call, true); }
std::string unready(Call& call) { return set_ready(call, false); }

std::string pause(Call& call) {
    AdminContext& context = call.context;
    if (!pauses_as_staff(call)) {
        require_team_pauses(call).call(team_in_match(call), context.now);
        return {};
    }
    if (context.match.round_status().phase != sim::Phase::playing) throw BadInput("play is not under way");
    if (arranged::TeamPauses* pauses = team_pauses_of(call)) pauses->overrule();
    context.match.pause();
    context.match.say("The staff have paused the round.");
    return "paused until `resume`";
}

std::string resume(Call& call) {
    AdminContext& context = call.context;
    if (!pauses_as_staff(call)) {
        require_team_pauses(call).end(team_in_match(call));
        return {};
    }
    if (context.match.round_status().pause != sim::Pause::waiting) throw BadInput("the round is not paused");
    if (arranged::TeamPauses* pauses = team_pauses_of(call)) pauses->release();
    context.match.resume();
    return "play goes on in " + config::format_duration(std::chrono::round<Duration>(sim::resume_countdown));
}

}  // namespace farplane::admin::handlers
