#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/admin/moderation/reports.hpp"
#include "server/admin/moderation/sanctions.hpp"
#include "server/admin/moderation/shared_list.hpp"

namespace farplane::admin {

// The lists that every server with the same folder shares. Its functions do to all of them what SharedList's do to one.
struct ModerationFiles {
    // Without a folder, they last as long as this does. Throws BadInput if a file is damaged.
    ModerationFiles(const std::optional<std::filesystem::path>& folder, const log::Log& log);

    void refresh();

    // True if there may be new bans.
    bool step(Time now);

    [[nodiscard]] bool busy() const;
    [[nodiscard]] std::vector<std::string> take_warnings();
    void wait_for_disk() const;

    SharedList<Sanctions> bans;
    SharedList<Sanctions> mutes;
    SharedList<Reports> reports;
};

}  // namespace farplane::admin
