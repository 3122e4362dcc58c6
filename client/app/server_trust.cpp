#include "client/app/server_trust.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/net/security/known_servers.hpp"

namespace farplane::app {

std::optional<ui::UnverifiedKey> verify_server_key(const std::filesystem::path& known_servers,
                                                   const net::HostAndPort& server, const net::PublicKey& key,
                                                   bool approved, ui::Notices& notices) {
    const net::ServerKeyCheck check = net::check_server_key(known_servers, server, key);
    if (!check.problem.empty()) notices.warn(check.problem);
    if (check.verdict == net::ServerKey::same) return std::nullopt;

    // Such a key is not saved, or an impostor would only have to be joined once without a password.
    if (check.verdict != net::ServerKey::first_seen && !approved) {
        return ui::UnverifiedKey{
            .key = key, .has_changed = check.verdict == net::ServerKey::changed, .problem = check.problem};
    }

    try {
        net::remember_server_key(known_servers, server, key);
    } catch (const std::runtime_error& error) {
        notices.warn(fmt::format("The server's key is not saved: {}", error.what()));
        // While nothing can be saved, every key looks new, an impostor's too.
        if (!approved) return ui::UnverifiedKey{.key = key, .problem = error.what()};
    }
    return std::nullopt;
}

std::optional<ui::UnverifiedKey> verify_invited_key(const std::filesystem::path& known_servers,
                                                    const ui::Settings& settings, const net::HostAndPort& server,
                                                    const net::PublicKey& key, bool approved, ui::Notices& notices) {
    if (net::check_server_key(known_servers, server, key).verdict == net::ServerKey::first_seen) {
        const auto has_other_key = [&](const std::string& saved_name) {
            const net::Invitation saved = net::parse_invitation(saved_name);
            return saved.addresses.front() == server && saved.key && saved.key != key;
        };
        if (std::ranges::none_of(settings.favourites, has_other_key) &&
            std::ranges::none_of(settings.recent, has_other_key))
            return std::nullopt;
        if (!approved) return ui::UnverifiedKey{.key = key, .has_changed = true};
    }
    return verify_server_key(known_servers, server, key, approved, notices);
}

}  // namespace farplane::app
