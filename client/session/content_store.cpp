#include "client/session/content_store.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/sim/rules.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"

namespace farplane {
namespace {

namespace fs = std::filesystem;

constexpr Duration claim_length = std::chrono::seconds(3);
constexpr std::string_view pack_extension = ".pack";

std::shared_ptr<const ContentPack> open_checked(const ContentHash& hash, std::vector<std::byte> bytes) {
    if (hash_content(bytes) != hash) throw BadInput("the content does not match its hash");
    return std::make_shared<const ContentPack>(open_content(std::move(bytes)));
}

void remove_oldest_packs(const fs::path& folder, std::size_t keep) {
    std::vector<std::pair<fs::file_time_type, fs::path>> packs;
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        if (file.path().extension() == pack_extension) packs.emplace_back(file.last_write_time(), file.path());
    }
    std::ranges::sort(packs, std::greater{});
    for (std::size_t i = keep; i < packs.size(); ++i) fs::remove(packs[i].second);
}

}  // namespace

std::shared_ptr<const ContentPack> ContentStore::find(const ContentHash& hash) {
    const std::scoped_lock lock(mutex_);
    if (pack_ && pack_->hash == hash) return pack_;
    if (cache_.empty()) return nullptr;
    try {
        const std::string file = read_file(file_of(hash), max_pack_bytes);
        const std::span<const std::byte> bytes = bytes_of(file);
        return pack_ = open_checked(hash, {bytes.begin(), bytes.end()});
    } catch (const BadInput&) {
        return nullptr;  // Absent or damaged: either way, it is downloaded.
    }
}

bool ContentStore::claim_download(Time now, bool is_holder) {
    const std::scoped_lock lock(mutex_);
    if (!is_holder && now < claimed_until_) return false;
    claimed_until_ = now + claim_length;
    return true;
}

std::shared_ptr<const ContentPack> ContentStore::add(const ContentHash& hash, std::vector<std::byte> bytes) {
    const std::scoped_lock lock(mutex_);
    claimed_until_ = {};
    if (!pack_ || pack_->hash != hash || pack_->bytes != bytes) {
        pack_ = open_checked(hash, std::move(bytes));
        if (!cache_.empty()) save(*pack_);
    }
    return pack_;
}

std::shared_ptr<const Rules> ContentStore::rules(const ContentPack& pack, const RoundSetup& setup) {
    const std::scoped_lock lock(mutex_);
    if (!rules_ || rules_->content != pack.content || rules_->setup != setup) {
        rules_ = std::make_shared<const Rules>(make_rules(pack.content, setup));
    }
    return rules_;
}

// Nothing that a server sends but the hash's digits reaches a path.
fs::path ContentStore::file_of(const ContentHash& hash) const {
    return cache_ / fmt::format("{:02x}{}", fmt::join(hash, ""), pack_extension);
}

void ContentStore::save(const ContentPack& pack) const {
    try {
        write_file(file_of(pack.hash), chars_of(pack.bytes));
        remove_oldest_packs(cache_, max_cached_packs);
    } catch (const std::runtime_error&) {
        return;  // A cache that cannot be written costs a download next time, and must not cost this match.
    }
}

}  // namespace farplane
