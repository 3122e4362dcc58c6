#include "server/admin/moderation/reports.hpp"

#include <utility>

#include "server/admin/moderation/entry_fields.hpp"
#include "shared/sight/roster.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::admin {
namespace {

Report read_report(const config::TomlValue& entry) {
    using namespace entry_fields;
    const auto replay = entry.find("replay");
    return {.key = read_key(entry, "key"),
            .name = read_text(entry, "name", sight::max_name_bytes),
            .reason = read_text(entry, "reason", sight::max_chat_bytes),
            .by = read_text(entry, "by", sight::max_name_bytes),
            .by_key = read_key(entry, "by_key"),
            .when = read_time(entry, "when"),
            .server = read_text(entry, "server", sight::max_server_name_bytes),
            .replay = replay ? printable(replay->text()) : std::string(),
            .at = read_text(entry, "at", sight::max_name_bytes)};
}

}  // namespace

void Reports::add(Report report) {
    all_.push_back(std::move(report));
    if (all_.size() > limit) all_.pop_front();
}

void Reports::read(const config::TomlValue& file) {
    const auto entries = file.find("report");
    if (!entries) return;
    for (const config::TomlValue& entry : entries->items()) add(read_report(entry));
}

std::string Reports::to_toml() const {
    std::string toml;
    for (const Report& report : all_) {
        toml += "\n[[report]]\n";
        entry_fields::write(toml, "key", report.key);
        entry_fields::write(toml, "name", report.name);
        entry_fields::write(toml, "reason", report.reason);
        entry_fields::write(toml, "by", report.by);
        entry_fields::write(toml, "by_key", report.by_key);
        entry_fields::write(toml, "when", report.when);
        entry_fields::write(toml, "server", report.server);
        entry_fields::write(toml, "replay", report.replay);
        entry_fields::write(toml, "at", report.at);
    }
    return toml;
}

}  // namespace farplane::admin
