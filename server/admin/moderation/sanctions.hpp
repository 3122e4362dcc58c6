#pragma once

#include <functional>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "server/log/log.hpp"
#include "shared/net/address.hpp"
#include "shared/net/security/keys.hpp"
#include "shared/system/clock.hpp"

namespace farplane::config {
class TomlValue;
}  // namespace farplane::config

namespace farplane::admin {

// A sanction is a ban or a mute. The two differ only in what is done to those whom they cover, and in these words.
struct SanctionKind {
    std::string_view noun;
    std::string_view plural;
    std::string_view participle;
};

inline constexpr SanctionKind ban_kind{"ban", "bans", "banned"};
inline constexpr SanctionKind mute_kind{"mute", "mutes", "muted"};

// It covers whoever has the key, and whoever comes from the addresses. Its times are in whole seconds.
struct Sanction {
    std::optional<net::PublicKey> key;
    std::optional<net::Cidr> addresses;
    std::string name;
    std::string reason;
    std::optional<log::WallTime> until;

    std::string by;  // A player's name, or "console", "rcon" or "vote".
    std::optional<net::PublicKey> by_key;
    std::optional<log::WallTime> when;

    std::string folded_name;  // The list fills it in.

    [[nodiscard]] bool holds_at(log::WallTime now) const { return !until || now < *until; }
    [[nodiscard]] bool outlasts(const Sanction& other) const {
        return until.value_or(log::WallTime::max()) > other.until.value_or(log::WallTime::max());
    }
    [[nodiscard]] bool covers(const net::PublicKey& their_key, const net::IpAddress& host) const {
        return key == their_key || (addresses && addresses->contains(host));
    }
};

// The sanctions of one kind, oldest first. They are indexed, so that a full server can be checked against a full list
// within a tick. One that has ended stays in the list, since the clock that says so may be wrong.
class Sanctions {
public:
    using Filter = std::function<bool(const Sanction&)>;

    static constexpr std::size_t limit = 20'000;

    explicit Sanctions(const SanctionKind& kind) : kind_(&kind) {}

    // A copy builds an index of its own.
    Sanctions(const Sanctions& other);
    Sanctions(Sanctions&&) noexcept = default;
    Sanctions& operator=(const Sanctions&) = delete;
    Sanctions& operator=(Sanctions&&) noexcept = default;
    ~Sanctions() = default;

    // Throws BadInput if the list is full.
    void require_room() const;

    void add(Sanction sanction);
    void remove_if(const Filter& chosen);

    // The one that covers this player for longest, if any does.
    [[nodiscard]] const Sanction* find(const net::PublicKey& key, const net::IpAddress& host, log::WallTime now) const;

    [[nodiscard]] const std::list<Sanction>& all() const { return all_; }
    [[nodiscard]] const SanctionKind& kind() const { return *kind_; }

    // "banned for 2h: cheating".
    [[nodiscard]] std::string describe(const Sanction& sanction, log::WallTime now) const;

    // For SharedList. Both throw past the limit.
    void read(const config::TomlValue& file);
    [[nodiscard]] std::string to_toml() const;

private:
    void append(Sanction sanction);

    const SanctionKind* kind_;
    std::list<Sanction> all_;
    std::multimap<net::PublicKey, const Sanction*> by_key_;
    std::multimap<net::Cidr, const Sanction*> by_range_;  // Without their zones.
    std::set<int> prefixes_;                              // Of every range that has been in it.
};

// Chooses the sanctions that have the subject's key, its addresses or its name.
[[nodiscard]] Sanctions::Filter same_subject_as(Sanction subject);

// When a sanction that begins now ends.
[[nodiscard]] log::WallTime end_after(Duration length, log::WallTime now);

}  // namespace farplane::admin
