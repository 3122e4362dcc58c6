#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace farplane::net {

using KeyBytes = std::array<std::uint8_t, 32>;

// The identity of a player or a server: an X25519 public key.
struct PublicKey {
    KeyBytes bytes{};

    friend auto operator<=>(const PublicKey&, const PublicKey&) = default;
};

struct KeyPair {
    PublicKey public_key;
    KeyBytes secret{};
};

// 64 hexadecimal digits, read in either case.
[[nodiscard]] std::string to_string(const PublicKey& key);
[[nodiscard]] std::optional<PublicKey> parse_public_key(std::string_view text);

[[nodiscard]] KeyPair key_pair_of(const KeyBytes& secret);
[[nodiscard]] KeyPair random_key_pair();

// For tests and bots: whoever knows the seed has the key.
[[nodiscard]] KeyPair key_pair_from_seed(std::uint64_t seed);

// Nothing if there is no such file. Throws BadInput for a damaged one. It changes nothing on the disk.
[[nodiscard]] std::optional<KeyPair> load_key_pair(const std::filesystem::path& file);

// Makes the file, readable by its owner only, if there is none, and throws Failure if it cannot. Throws BadInput for a
// damaged one, and leaves it.
[[nodiscard]] KeyPair load_or_create_key_pair(const std::filesystem::path& file);

// Unguessable, for tokens.
[[nodiscard]] std::uint64_t secure_random();

}  // namespace farplane::net
