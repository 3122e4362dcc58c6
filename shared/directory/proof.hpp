#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/net/security/keys.hpp"
#include "shared/net/wire.hpp"

// How a server shows a directory that it holds a secret, without sending it.
namespace farplane::directory {

// Whoever records a proof can try tokens against it at leisure, so a token must be too long to guess.
inline constexpr std::size_t min_fleet_token_bytes = 16;

// A message authentication code: keyed BLAKE2b.
using Proof = std::array<std::uint8_t, 16>;

struct ProofKey {
    net::KeyBytes bytes{};
};

// By X25519, so a server and a directory each get the same one from their own secret and the other's public key.
// Nothing if `other` is one of the few keys that would give everybody the same.
[[nodiscard]] std::optional<ProofKey> shared_proof_key(const net::KeyPair& own, const net::PublicKey& other);

// Depends on the directory's key, so that a proof made for one directory is of no use at another. The token
// is read as clean_text gives it, so a line break at its end makes no difference.
[[nodiscard]] ProofKey token_proof_key(std::string_view token, const net::PublicKey& directory_key);

[[nodiscard]] Proof prove(const ProofKey& key, net::ByteView message);
[[nodiscard]] bool verify(const Proof& proof, const ProofKey& key, net::ByteView message);

}  // namespace farplane::directory
