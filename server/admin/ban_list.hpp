#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "server/log/log.hpp"
#include "shared/net/address.hpp"
#include "shared/net/security/keys.hpp"
#include "shared/system/worker.hpp"

namespace farplane::admin {

inline constexpr std::string_view ban_file_name = "bans.toml";

// Keeps out whoever has the key, and whoever comes from the addresses.
struct Ban {
    std::optional<net::PublicKey> key;
    std::optional<net::Cidr> addresses;
    std::string name;
    std::string reason;
    std::optional<log::WallTime> until;
    std::string folded_name;  // The list fills it in.

    [[nodiscard]] bool holds_at(log::WallTime now) const { return !until || now < *until; }
    [[nodiscard]] bool outlasts(const Ban& other) const {
        return until.value_or(log::WallTime::max()) > other.until.value_or(log::WallTime::max());
    }
    [[nodiscard]] bool covers(const net::PublicKey& their_key, const net::IpAddress& host) const {
        return key == their_key || (addresses && addresses->contains(host));
    }
};

// The bans, and their file. Each change is made to the file as it then stands, under a lock, so that hand edits and the
// bans of other servers are kept. A change that cannot be saved stays in force, and is tried again with the next.
//
// A ban that has ended stays in the list, since the clock that says so may be wrong.
class BanList {
public:
    // Without a file, bans last as long as the list. Throws BadInput if the file is damaged.
    BanList(std::optional<std::filesystem::path> file, Worker& disk, const log::Log& log);

    // Throws BadInput, and then keeps the bans that it had.
    void reload();

    // Throws BadInput if the list is full.
    void add(Ban ban);

    // The bans that have the subject's key, its addresses or its name.
    [[nodiscard]] std::vector<Ban> matching(const Ban& subject) const;
    void remove(const Ban& subject);

    // Returns how many there were.
    std::size_t remove_ended(log::WallTime now);

    // The ban that keeps this player out for longest, if any does.
    [[nodiscard]] const Ban* find(const net::PublicKey& key, const net::IpAddress& host, log::WallTime now) const;

    // Some may have ended.
    [[nodiscard]] std::span<const Ban> all() const { return bans_; }

    // Why a change could not be saved, once for each time. It never waits for the disk.
    [[nodiscard]] std::optional<std::string> take_save_failure();

private:
    using Edit = std::function<void(std::vector<Ban>&)>;

    // Shared with the disk's thread.
    struct Unsaved {
        std::mutex mutex;
        std::vector<Edit> edits;
        std::optional<std::string> failure;
    };

    void change(const Edit& edit);

    std::optional<std::filesystem::path> file_;
    Worker& disk_;
    const log::Log& log_;
    std::vector<Ban> bans_;
    std::shared_ptr<Unsaved> unsaved_ = std::make_shared<Unsaved>();
};

// "banned for 2h: cheating".
[[nodiscard]] std::string describe(const Ban& ban, log::WallTime now);

}  // namespace farplane::admin
