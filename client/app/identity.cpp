#include "client/app/identity.hpp"

#include <fmt/format.h>

#include "client/app/game_options.hpp"

namespace farplane::app {
namespace {

net::KeyPair load_or_improvise_key(const std::filesystem::path& file, std::string_view consequence,
                                   ui::Notices& notices) {
    try {
        return net::load_or_create_key_pair(file);
    } catch (const std::runtime_error& error) {
        notices.warn(fmt::format("{}: {}", consequence, error.what()));
        return net::random_key_pair();
    }
}

}  // namespace

ClaimedIdentity claim_identity(const UserFiles& files, ui::Notices& notices) {
    for (int copy = 1;; ++copy) {
        std::optional<FileLock> lock;
        try {
            lock = FileLock::try_lock(files.key(copy).replace_extension(".lock"));
            if (!lock) continue;
        } catch (const Failure&) {
            lock = std::nullopt;  // A read-only folder can hold no lock, but the key in it is still the player's.
        }
        return {load_or_improvise_key(files.key(copy), "You play under a temporary identity", notices),
                std::move(lock)};
    }
}

net::KeyPair load_hosting_key(const UserFiles& files, ui::Notices& notices) {
    return load_or_improvise_key(files.hosting() / "server.key", "You host with a temporary key", notices);
}

ExitCode print_identity() {
    fmt::print("{}\n", to_string(net::load_or_create_key_pair(UserFiles{}.key()).public_key));
    return ExitCode::done;
}

}  // namespace farplane::app
