#include "client/app/identity.hpp"

#include <fmt/core.h>

#include "client/app/game_options.hpp"

namespace farplane {

ClaimedIdentity claim_identity(const UserFiles& files) {
    std::error_code reported_by_the_lock;
    std::filesystem::create_directories(files.data, reported_by_the_lock);
    for (int copy = 1;; ++copy) {
        if (auto lock = FileLock::try_lock(files.key(copy).replace_extension(".lock"))) {
            return {load_or_create_key_pair(files.key(copy)), std::move(*lock)};
        }
    }
}

ExitCode print_identity() {
    fmt::print("{}\n", to_string(load_or_create_key_pair(UserFiles{}.key()).public_key));
    return ExitCode::done;
}

}  // namespace farplane
