#include "server/admin/moderation/moderation_files.hpp"

namespace farplane::admin {
namespace {

std::optional<std::filesystem::path> file_in(const std::optional<std::filesystem::path>& folder, const char* name) {
    return folder ? std::optional(*folder / name) : std::nullopt;
}

}  // namespace

ModerationFiles::ModerationFiles(const std::optional<std::filesystem::path>& folder, const log::Log& log)
    : bans(file_in(folder, "bans.toml"), Sanctions(ban_kind), log),
      mutes(file_in(folder, "mutes.toml"), Sanctions(mute_kind), log),
      reports(file_in(folder, "reports.toml"), Reports(), log) {}

void ModerationFiles::refresh() {
    bans.refresh();
    mutes.refresh();
    reports.refresh();
}

bool ModerationFiles::step(Time now) {
    mutes.step(now);
    reports.step(now);
    return bans.step(now);
}

bool ModerationFiles::busy() const { return bans.busy() || mutes.busy() || reports.busy(); }

std::vector<std::string> ModerationFiles::take_warnings() {
    std::vector<std::string> warnings;
    for (const auto& warning : {bans.take_warning(), mutes.take_warning(), reports.take_warning()}) {
        if (warning) warnings.push_back(*warning);
    }
    return warnings;
}

void ModerationFiles::wait_for_disk() const {
    bans.wait_for_disk();
    mutes.wait_for_disk();
    reports.wait_for_disk();
}

}  // namespace farplane::admin
