#include "client/session/content_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "client/session/protocol_error.hpp"
#include "shared/sim/round/rules.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"

namespace farplane::session {
namespace {

namespace fs = std::filesystem;

constexpr Duration claim_length = std::chrono::seconds(3);
constexpr std::size_t max_held_packs = 4;
constexpr std::string_view pack_extension = ".pack";

std::shared_ptr<const content::ContentPack> open_checked(const content::ContentHash& hash,
                                                         std::vector<std::byte> bytes) {
    if (content::hash_content(bytes) != hash) throw ProtocolError("the content does not match its hash");
    try {
        return std::make_shared<const content::ContentPack>(content::open_content(std::move(bytes)));
    } catch (const BadInput& error) {
        throw ProtocolError(error.what());
    }
}

// The pack in use stays whatever the files' dates say, since a clock can be wrong. Errors are ignored: another copy of
// the game may be removing the same files.
void trim_cache(const fs::path& in_use) {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> others;
    for (const fs::directory_entry& file : fs::directory_iterator(in_use.parent_path(), ignored)) {
        if (file.path().extension() != pack_extension || file.path() == in_use) continue;
        others.emplace_back(file.last_write_time(ignored), file.path());
    }
    std::ranges::sort(others, std::greater{});
    for (std::size_t i = ContentStore::max_cached_packs - 1; i < others.size(); ++i)
        fs::remove(others[i].second, ignored);
}

}  // namespace

std::shared_ptr<const content::ContentPack> ContentStore::find(const content::ContentHash& hash) {
    const std::scoped_lock lock(mutex_);
    if (std::shared_ptr<const content::ContentPack> pack = held(hash)) return pack;
    if (cache_.empty()) return nullptr;
    try {
        const std::string file = read_file(file_of(hash), content::max_pack_bytes);
        const std::span<const std::byte> bytes = bytes_of(file);
        return hold(open_checked(hash, {bytes.begin(), bytes.end()}));
    } catch (const std::runtime_error&) {
        return nullptr;  // A pack that is absent, unreadable or damaged is downloaded.
    }
}

bool ContentStore::claim_download(Time now, bool is_holder) {
    const std::scoped_lock lock(mutex_);
    if (!is_holder && now < claimed_until_) return false;
    claimed_until_ = now + claim_length;
    return true;
}

std::shared_ptr<const content::ContentPack> ContentStore::add(const content::ContentHash& hash,
                                                              std::vector<std::byte> bytes) {
    const std::scoped_lock lock(mutex_);
    claimed_until_ = {};
    std::shared_ptr<const content::ContentPack> pack = held(hash);
    if (pack && pack->bytes == bytes) return pack;
    pack = hold(open_checked(hash, std::move(bytes)));
    if (!cache_.empty()) save(*pack);
    return pack;
}

std::shared_ptr<const content::ContentPack> ContentStore::held(const content::ContentHash& hash) const {
    const auto found = std::ranges::find(packs_, hash, &content::ContentPack::hash);
    return found != packs_.end() ? *found : nullptr;
}

std::shared_ptr<const content::ContentPack> ContentStore::hold(std::shared_ptr<const content::ContentPack> pack) {
    packs_.push_front(std::move(pack));
    if (packs_.size() > max_held_packs) packs_.pop_back();
    return packs_.front();
}

std::shared_ptr<const sim::Rules> ContentStore::rules(const content::ContentPack& pack, const sim::RoundSetup& setup) {
    const std::scoped_lock lock(mutex_);
    if (!rules_ || rules_->content != pack.content || rules_->setup != setup) {
        rules_ = std::make_shared<const sim::Rules>(sim::make_rules(pack.content, setup));
    }
    return rules_;
}

std::optional<std::string> ContentStore::take_save_error() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(save_error_, std::nullopt);
}

// Nothing that a server sends but the hash's digits reaches a path.
fs::path ContentStore::file_of(const content::ContentHash& hash) const {
    return cache_ / fmt::format("{:02x}{}", fmt::join(hash, ""), pack_extension);
}

void ContentStore::save(const content::ContentPack& pack) {
    try {
        write_file(file_of(pack.hash), chars_of(pack.bytes));
        trim_cache(file_of(pack.hash));
    } catch (const std::runtime_error& error) {
        save_error_ = fmt::format("the server's content will be downloaded again next time: {}", error.what());
    }
}

}  // namespace farplane::session
