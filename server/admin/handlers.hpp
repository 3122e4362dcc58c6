#pragma once

#include "server/admin/arguments.hpp"
#include "server/admin/commands.hpp"

// What each row of the command table does. They return the reply, or throw BadInput or Arguments::UsageError.
namespace farplane::admin::handlers {

struct Call {
    AdminContext& context;
    const Caller& caller;
    Arguments arguments;
    bool verbatim = true;  // False if cleaning the line changed more than the blanks at its ends.
};

using Handler = std::string(Call& call);

Handler status, kick, mute, unmute, say, move;
Handler ban, unban, bans, prune;
Handler mode, arena, next, hold, start, restart, set, reset, drain, invite;
Handler vote, yes, no;

// Returns how many were sent off.
std::size_t kick_matching(match::Match& match, const std::function<bool(const match::ClientInfo&)>& chosen,
                          std::string_view why);

// The rest of the line, as players will read it. Throws BadInput if it would have to be cut.
[[nodiscard]] std::string take_text(Arguments& arguments);

// Cuts this round short for one of `entry`. Whatever was to come next still does.
void play_now(match::Match& match, match::RotationEntry entry);

// "Max-Players" is max_players.
[[nodiscard]] std::string setting_name_in(std::string_view word);

// The present round, with its mode or arena replaced.
[[nodiscard]] match::RotationEntry round_with_mode(const AdminContext& context, const std::string& word);
[[nodiscard]] match::RotationEntry round_with_arena(const AdminContext& context, const std::string& word);
[[nodiscard]] std::string describe(const match::RotationEntry& entry, const sim::Content& content);

}  // namespace farplane::admin::handlers
