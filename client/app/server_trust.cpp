#include "client/app/server_trust.hpp"

#include <fmt/format.h>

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
                                                    const net::HostAndPort& server, const net::PublicKey& key,
                                                    bool approved, ui::Notices& notices) {
    if (net::check_server_key(known_servers, server, key).verdict != net::ServerKey::changed) return std::nullopt;
    return verify_server_key(known_servers, server, key, approved, notices);
}

}  // namespace farplane::app
