#pragma once

#include <deque>
#include <optional>
#include <string>

#include "server/log/log.hpp"
#include "shared/net/security/keys.hpp"

namespace farplane::config {
class TomlValue;
}  // namespace farplane::config

namespace farplane::admin {

// One player's complaint about another.
struct Report {
    std::optional<net::PublicKey> key;  // Of the player whom it is about.
    std::string name;
    std::string reason;

    std::string by;
    std::optional<net::PublicKey> by_key;
    std::optional<log::WallTime> when;

    std::string server;
    std::string replay;  // The file, or empty if nothing was being recorded.
    std::string at;      // The moment in it, such as "4m12s".
};

// The latest reports, oldest first.
class Reports {
public:
    static constexpr std::size_t limit = 1000;

    // At the limit, the oldest makes way.
    void add(Report report);

    [[nodiscard]] const std::deque<Report>& all() const { return all_; }

    // For SharedList.
    void read(const config::TomlValue& file);
    [[nodiscard]] std::string to_toml() const;

private:
    std::deque<Report> all_;
};

}  // namespace farplane::admin
