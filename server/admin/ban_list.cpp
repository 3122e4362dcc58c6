#include "server/admin/ban_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/settings/value_formats.hpp"
#include "shared/config/quantity.hpp"
#include "shared/config/toml_value.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

namespace fs = std::filesystem;
using std::chrono::seconds;

constexpr int file_version = 1;
constexpr std::size_t max_bans = 20000;
constexpr std::int64_t latest_end = 9'000'000'000;  // In 2255, shortly before WallTime overflows.

template <typename Value>
std::optional<Value> read_field(const TomlValue& table, std::string_view name,
                                const value_formats::ValueFormat<Value>& format) {
    const auto value = table.find(name);
    if (!value) return std::nullopt;
    const std::string text = value->text();
    try {
        return format.read(text);
    } catch (const BadInput& error) {
        value->fail(fmt::format("is wrong: {}", error.what()));
    }
}

Ban read_ban(const TomlValue& table) {
    Ban ban{read_field(table, "key", value_formats::key()), read_field(table, "address", value_formats::range())};
    if (const auto name = table.find("name")) ban.name = clean_text(name->text(), max_name_bytes);
    ban.folded_name = folded(ban.name);
    if (const auto reason = table.find("reason")) ban.reason = clean_text(reason->text(), max_chat_bytes);
    if (const auto until = table.find("until")) ban.until = WallTime(seconds(until->integer(0, latest_end)));
    if (!ban.key && !ban.addresses) table.fail("needs a key or an address");
    return ban;
}

std::vector<Ban> read_bans(const fs::path& file) {
    std::vector<Ban> bans;
    if (std::error_code error; !fs::exists(file, error)) return bans;
    const TomlValue table = TomlValue::load(file);
    if (const auto version = table.find("version")) (void)version->integer(file_version, file_version);
    if (const auto list = table.find("ban")) {
        for (const TomlValue& item : list->items(0, max_bans)) bans.push_back(read_ban(item));
    }
    table.reject_unknown_keys();
    return bans;
}

void write_bans(const fs::path& file, std::span<const Ban> bans) {
    std::string text = fmt::format("version = {}\n", file_version);
    for (const Ban& ban : bans) {
        text += "\n[[ban]]\n";
        if (ban.key) text += fmt::format("key = \"{}\"\n", to_string(*ban.key));
        if (ban.addresses) text += fmt::format("address = \"{}\"\n", to_string(*ban.addresses));
        if (!ban.name.empty()) text += fmt::format("name = {}\n", toml_quoted(ban.name));
        if (!ban.reason.empty()) text += fmt::format("reason = {}\n", toml_quoted(ban.reason));
        if (ban.until) {
            const auto end = std::chrono::ceil<seconds>(*ban.until);
            text += fmt::format("until = {}  # {}\n", end.time_since_epoch().count(), utc_text(end));
        }
    }
    write_file(file, text, Readers::owner);
}

// Each part is worked out once, since a long list is searched between two ticks.
struct Subject {
    explicit Subject(std::string_view text) : name(folded(text)), key(parse_public_key(name)) {
        if (parse_ipv4(text.substr(0, text.find('/')))) addresses = parse_cidr(text);
    }

    bool operator()(const Ban& ban) const {
        return (key && ban.key == key) || (addresses && ban.addresses == addresses) ||
               (!ban.name.empty() && ban.folded_name == name);
    }

    std::string name;
    std::optional<PublicKey> key;
    std::optional<Cidr> addresses;
};

}  // namespace

BanList::BanList(std::optional<fs::path> file, Worker& disk, const Log& log)
    : file_(std::move(file)), disk_(disk), log_(log) {
    reload();
}

void BanList::reload() {
    if (!file_) return;
    const std::scoped_lock lock(unsaved_->mutex);
    bans_ = read_bans(*file_);
    for (const Edit& edit : unsaved_->edits) edit(bans_);
}

void BanList::add(Ban ban, WallTime now) {
    const auto in_force = std::ranges::count_if(bans_, [&](const Ban& old) { return old.holds_at(now); });
    if (std::cmp_greater_equal(in_force, max_bans))
        throw BadInput(fmt::format("there are {} bans already: lift some", max_bans));
    ban.folded_name = folded(ban.name);
    change([ban](std::vector<Ban>& bans) { bans.push_back(ban); }, now);
}

std::size_t BanList::remove(const std::string& subject, WallTime now) {
    const Subject named(subject);
    const auto count = static_cast<std::size_t>(std::ranges::count_if(bans_, named));
    if (count > 0) change([named](std::vector<Ban>& bans) { std::erase_if(bans, named); }, now);
    return count;
}

const Ban* BanList::find(const PublicKey& key, Ipv4 host, WallTime now) const {
    const auto found =
        std::ranges::find_if(bans_, [&](const Ban& ban) { return ban.holds_at(now) && ban.covers(key, host); });
    return found == bans_.end() ? nullptr : &*found;
}

std::optional<std::string> BanList::take_save_failure() {
    const std::unique_lock lock(unsaved_->mutex, std::try_to_lock);
    return lock ? std::exchange(unsaved_->failure, std::nullopt) : std::nullopt;
}

void BanList::change(const Edit& edit, WallTime now) {
    const auto edit_and_prune = [edit, now](std::vector<Ban>& bans) {
        edit(bans);
        std::erase_if(bans, [&](const Ban& ban) { return !ban.holds_at(now); });
    };
    edit_and_prune(bans_);
    if (!file_) return;
    disk_.post([edit_and_prune, file = *file_, &log = log_, unsaved = unsaved_] {
        const std::scoped_lock lock(unsaved->mutex);
        unsaved->edits.emplace_back(edit_and_prune);
        try {
            std::vector<Ban> stored = read_bans(file);
            for (const Edit& next : unsaved->edits) next(stored);
            write_bans(file, stored);
            unsaved->edits.clear();
            unsaved->failure.reset();
        } catch (const std::exception& error) {
            unsaved->failure = error.what();
            log.error("bans_not_saved", {{"why", error.what()}, {"result", "the change lasts until the server stops"}});
        }
    });
}

std::string describe(const Ban& ban, WallTime now) {
    const std::string length = ban.until ? " for " + format_duration(std::chrono::ceil<seconds>(*ban.until - now)) : "";
    return fmt::format("banned{}{}{}", length, ban.reason.empty() ? "" : ": ", ban.reason);
}

}  // namespace farplane
