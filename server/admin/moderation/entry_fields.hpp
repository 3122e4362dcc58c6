#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/log/log.hpp"
#include "shared/config/toml_value.hpp"
#include "shared/net/address.hpp"
#include "shared/net/security/keys.hpp"

// The fields of an entry in the files of bans, mutes and reports. Each may be left out.
namespace farplane::admin::entry_fields {

// In 2255, shortly before WallTime overflows.
inline constexpr std::chrono::sys_seconds latest_time{std::chrono::seconds(9'000'000'000)};

// These throw BadInput, with the file and the line.
[[nodiscard]] std::string read_text(const config::TomlValue& entry, std::string_view field, std::size_t max_bytes);
[[nodiscard]] std::optional<net::PublicKey> read_key(const config::TomlValue& entry, std::string_view field);
[[nodiscard]] std::optional<net::Cidr> read_range(const config::TomlValue& entry, std::string_view field);
[[nodiscard]] std::optional<log::WallTime> read_time(const config::TomlValue& entry, std::string_view field);

// These add a line, unless the value is empty.
void write(std::string& toml, std::string_view field, const std::string& text);
void write(std::string& toml, std::string_view field, const std::optional<net::PublicKey>& key);
void write(std::string& toml, std::string_view field, const std::optional<net::Cidr>& range);
void write(std::string& toml, std::string_view field, const std::optional<log::WallTime>& time);

}  // namespace farplane::admin::entry_fields
