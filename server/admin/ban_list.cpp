#include "server/admin/ban_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <thread>
#include <utility>

#include "server/settings/value_formats.hpp"
#include "shared/config/quantity.hpp"
#include "shared/config/toml_value.hpp"
#include "shared/system/error.hpp"
#include "shared/system/file_lock.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::admin {
namespace {

namespace fs = std::filesystem;
using std::chrono::seconds;

constexpr int file_version = 1;
constexpr std::size_t max_bans = 20000;
constexpr std::int64_t latest_end = 9'000'000'000;  // In 2255, shortly before WallTime overflows.

std::string list_is_full() {
    return fmt::format("there are {} bans already: `prune` deletes those that have ended", max_bans);
}

template <typename Value>
std::optional<Value> read_field(const config::TomlValue& table, std::string_view name,
                                const settings::value_formats::ValueFormat<Value>& format) {
    const auto value = table.find(name);
    if (!value) return std::nullopt;
    const std::string text = value->text();
    try {
        return format.read(text);
    } catch (const BadInput& error) {
        value->fail(fmt::format("is wrong: {}", error.what()));
    }
}

// A range in the file may have bits set beyond its prefix, as in 192.0.2.7/24. They are dropped.
settings::value_formats::ValueFormat<net::Cidr> stored_range() {
    settings::value_formats::ValueFormat<net::Cidr> format = settings::value_formats::range();
    format.read = [](const std::string& text) {
        return net::whole_clients(net::parse_cidr(clean_text(text, sight::max_chat_bytes)));
    };
    return format;
}

Ban read_ban(const config::TomlValue& table) {
    Ban ban{read_field(table, "key", settings::value_formats::key()), read_field(table, "address", stored_range())};
    if (const auto name = table.find("name")) ban.name = clean_text(name->text(), sight::max_name_bytes);
    ban.folded_name = folded(ban.name);
    if (const auto reason = table.find("reason")) ban.reason = clean_text(reason->text(), sight::max_chat_bytes);
    if (const auto until = table.find("until")) ban.until = log::WallTime(seconds(until->integer(0, latest_end)));
    if (!ban.key && !ban.addresses) table.fail("needs a key or an address");
    return ban;
}

std::vector<Ban> read_bans(const fs::path& file) {
    std::vector<Ban> bans;
    if (std::error_code error; !fs::exists(file, error)) return bans;
    const config::TomlValue table = config::TomlValue::load(file);
    if (const auto version = table.find("version")) (void)version->integer(file_version, file_version);
    if (const auto list = table.find("ban")) {
        for (const config::TomlValue& item : list->items(0, max_bans)) bans.push_back(read_ban(item));
    }
    table.reject_unknown_keys();
    return bans;
}

void write_bans(const fs::path& file, std::span<const Ban> bans) {
    if (bans.size() > max_bans) throw Failure(fmt::format("{}: {}", file.string(), list_is_full()));
    std::string text = fmt::format("version = {}\n", file_version);
    for (const Ban& ban : bans) {
        text += "\n[[ban]]\n";
        if (ban.key) text += fmt::format("key = \"{}\"\n", net::to_string(*ban.key));
        if (ban.addresses) text += fmt::format("address = \"{}\"\n", net::to_string(*ban.addresses));
        if (!ban.name.empty()) text += fmt::format("name = {}\n", config::toml_quoted(ban.name));
        if (!ban.reason.empty()) text += fmt::format("reason = {}\n", config::toml_quoted(ban.reason));
        if (ban.until) {
            const auto end = std::chrono::ceil<seconds>(*ban.until);
            text += fmt::format("until = {}  # {}\n", end.time_since_epoch().count(), log::utc_text(end));
        }
    }
    write_file(file, text, Readers::owner);
}

// Keeps other servers from rewriting the file meanwhile. One that is frozen must not hold up this one for good.
FileLock lock_for_rewrite(const fs::path& file) {
    constexpr seconds timeout(5);
    constexpr std::chrono::milliseconds retry_interval(2);

    // Servers may reach one file through symbolic links.
    const fs::path lock_file = fs::weakly_canonical(file).concat(".lock");
    for (Duration waited{}; waited < timeout; waited += retry_interval) {
        if (auto lock = FileLock::try_lock(lock_file)) return std::move(*lock);
        std::this_thread::sleep_for(retry_interval);
    }
    throw Failure(
        fmt::format("{}: another server has held it for {}", lock_file.string(), config::format_duration(timeout)));
}

// A test of whether a ban has the subject's key, its addresses or its name.
auto shares_with(Ban subject) {
    subject.folded_name = folded(subject.name);
    return [subject](const Ban& ban) {
        return (subject.key && ban.key == subject.key) || (subject.addresses && ban.addresses == subject.addresses) ||
               (!subject.folded_name.empty() && ban.folded_name == subject.folded_name);
    };
}

}  // namespace

BanList::BanList(std::optional<fs::path> file, Worker& disk, const log::Log& log)
    : file_(std::move(file)), disk_(disk), log_(log) {
    reload();
}

void BanList::reload() {
    if (!file_) return;
    const std::scoped_lock lock(unsaved_->mutex);
    bans_ = read_bans(*file_);
    for (const Edit& edit : unsaved_->edits) edit(bans_);
}

void BanList::add(Ban ban) {
    if (bans_.size() >= max_bans) throw BadInput(list_is_full());
    ban.folded_name = folded(ban.name);
    change([ban](std::vector<Ban>& bans) { bans.push_back(ban); });
}

std::vector<Ban> BanList::matching(const Ban& subject) const {
    std::vector<Ban> found;
    std::ranges::copy_if(bans_, std::back_inserter(found), shares_with(subject));
    return found;
}

void BanList::remove(const Ban& subject) {
    change([matches = shares_with(subject)](std::vector<Ban>& bans) { std::erase_if(bans, matches); });
}

std::size_t BanList::remove_ended(log::WallTime now) {
    const auto has_ended = [now](const Ban& ban) { return !ban.holds_at(now); };
    const std::size_t before = bans_.size();
    change([has_ended](std::vector<Ban>& bans) { std::erase_if(bans, has_ended); });
    return before - bans_.size();
}

const Ban* BanList::find(const net::PublicKey& key, const net::IpAddress& host, log::WallTime now) const {
    const Ban* longest = nullptr;
    for (const Ban& ban : bans_) {
        if (!ban.holds_at(now) || !ban.covers(key, host)) continue;
        if (!longest || ban.outlasts(*longest)) longest = &ban;
    }
    return longest;
}

std::optional<std::string> BanList::take_save_failure() {
    const std::unique_lock lock(unsaved_->mutex, std::try_to_lock);
    return lock ? std::exchange(unsaved_->failure, std::nullopt) : std::nullopt;
}

void BanList::change(const Edit& edit) {
    edit(bans_);
    if (!file_) return;
    disk_.post([edit, file = *file_, &log = log_, unsaved = unsaved_] {
        const std::scoped_lock lock(unsaved->mutex);
        unsaved->edits.push_back(edit);
        try {
            const FileLock file_lock = lock_for_rewrite(file);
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

std::string describe(const Ban& ban, log::WallTime now) {
    const std::string length =
        ban.until ? " for " + config::format_duration(std::chrono::ceil<seconds>(*ban.until - now)) : "";
    return fmt::format("banned{}{}{}", length, ban.reason.empty() ? "" : ": ", ban.reason);
}

}  // namespace farplane::admin
