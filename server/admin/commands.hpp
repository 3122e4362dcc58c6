#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <map>

#include "server/admin/ban_list.hpp"
#include "server/admin/vote.hpp"
#include "server/settings/server_settings.hpp"
#include "shared/net/invitation.hpp"

namespace farplane::sim {
struct Content;
}  // namespace farplane::sim

namespace farplane::admin {

// What commands read and change.
struct AdminContext {
    match::Match& match;
    const sim::Content& content;
    const log::Log& log;
    const settings::ServerSettings& settings;
    std::function<void(settings::ServerSettings)> change_settings;  // Throws BadInput.
    std::function<net::Invitation()> invitation;
    BanList bans;
    Votes votes;
    std::map<net::PublicKey, Time> muted_until;
    std::deque<match::ClientInfo>
        recent_leavers;  // The latest first. A command meant for one must not hit someone else.
    bool draining = false;
    Time now;
    log::WallTime wall_now;

    [[nodiscard]] bool is_admin(const net::PublicKey& key) const {
        return std::ranges::count(settings.admins, key) > 0;
    }
    [[nodiscard]] bool is_muted(const net::PublicKey& key) const {
        const auto found = muted_until.find(key);
        return found != muted_until.end() && now < found->second;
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
