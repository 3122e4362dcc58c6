#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <future>
#include <map>

#include "server/admin/moderation/moderation_files.hpp"
#include "server/admin/origin.hpp"
#include "server/admin/vote.hpp"
#include "server/settings/server_settings.hpp"
#include "shared/content/library.hpp"
#include "shared/net/invitation.hpp"
#include "shared/replay/replay_writer.hpp"

namespace farplane::arranged {
class Organiser;
}  // namespace farplane::arranged

namespace farplane::records {
class Records;
}  // namespace farplane::records

namespace farplane::admin {

// Each may do all that those before may. Moderators and admins together are the staff.
enum class Rank : std::uint8_t { player, moderator, admin };

struct RecentLeaver {
    match::ClientInfo person;
    Time left;
};

// What commands read and change.
struct AdminContext {
    match::Match& match;
    const log::Log& log;
    const settings::ServerSettings& settings;
    std::function<void(settings::ServerSettings)> change_settings;  // Throws BadInput.
    std::function<net::Invitation()> invitation;
    std::function<std::optional<replay::ReplayPosition>()> replay_position;  // May be empty.
    std::function<void()> begin_reload;                                      // May be empty. Throws BadInput.
    records::Records* records = nullptr;                                     // Null if none are kept.
    arranged::Organiser* organiser = nullptr;                                // Null without a data_dir.
    ModerationFiles files;
    Votes votes;
    std::deque<RecentLeaver> recent_leavers;  // The latest first.
    std::map<Origin, Time> may_report_again;

    // A command whose work is done on another thread leaves its reply here, and returns none itself.
    std::future<std::string> late_reply;

    bool draining = false;
    Time now;
    log::WallTime wall_now;

    // What the next round is chosen from.
    [[nodiscard]] const sim::Content& content() const { return match.library().content(); }

    [[nodiscard]] Rank rank_of(const net::PublicKey& key) const {
        if (std::ranges::count(settings.admins, key) > 0) return Rank::admin;
        return std::ranges::count(settings.moderators, key) > 0 ? Rank::moderator : Rank::player;
    }
    [[nodiscard]] bool is_admin(const net::PublicKey& key) const { return rank_of(key) == Rank::admin; }
    [[nodiscard]] bool is_staff(const net::PublicKey& key) const { return rank_of(key) != Rank::player; }

    // Null if they may speak.
    [[nodiscard]] const Sanction* mute_on(const match::ClientInfo& person) const {
        return files.mutes->find(person.key, person.address.host, wall_now);
    }
};

// Who gives a command. Whoever is not a player has got past the console or RCON, and is an admin.
struct Caller {
    std::string_view via;
    std::string who;
    std::optional<match::ClientInfo> player;
};

// Logs the use, and returns the reply: lines without a last line break, starting with "error: " if it failed.
[[nodiscard]] std::string run_command(AdminContext& context, const Caller& caller, std::string_view line);

}  // namespace farplane::admin
