#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <optional>
#include <string>

#include "client/bots/measure/measurements.hpp"
#include "shared/net/security/keys.hpp"

// The exact form of a Period, which reports keep under "raw" and which generators send each other. The readers throw
// BadInput or Json::exception.

namespace farplane::bots {

using Json = nlohmann::ordered_json;

inline constexpr std::uint64_t largest_count = std::uint64_t{1} << 53;  // that every JSON reader holds exactly

[[nodiscard]] Json raw_json(const Period& period);
[[nodiscard]] Period read_period(const Json& json);

[[nodiscard]] DisconnectsByCause read_disconnects(const Json& json);

[[nodiscard]] Json key_json(const std::optional<net::PublicKey>& key);
[[nodiscard]] std::optional<net::PublicKey> read_key(const Json& json);

[[nodiscard]] Json micros_json(std::optional<Duration> duration);
[[nodiscard]] Duration read_micros(const Json& json);
[[nodiscard]] std::optional<Duration> read_optional_micros(const Json& json);

[[nodiscard]] std::uint64_t read_whole(const Json& json, std::uint64_t most = largest_count);

// Made printable.
[[nodiscard]] std::string read_text(const Json& json);

// Null if the object lacks the key, which then reads as an empty array or object.
[[nodiscard]] const Json& optional_at(const Json& object, std::string_view key);

}  // namespace farplane::bots
