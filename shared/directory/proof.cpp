#include "shared/directory/proof.hpp"

#include <initializer_list>

#include "shared/net/security/sodium_calls.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::directory {
namespace {

// The purpose keeps these keys apart from each other, and from those of the game's own handshake.
ProofKey derive_key(std::string_view purpose, const net::KeyBytes& key, net::ByteView extra = {}) {
    ProofKey derived;
    crypto_generichash_state hash;
    crypto_generichash_init(&hash, key.data(), key.size(), derived.bytes.size());
    for (const net::ByteView part : {bytes_of(purpose), extra}) {
        crypto_generichash_update(&hash, net::data_of(part), part.size());
    }
    crypto_generichash_final(&hash, derived.bytes.data(), derived.bytes.size());
    return derived;
}

}  // namespace

std::optional<ProofKey> shared_proof_key(const net::KeyPair& own, const net::PublicKey& other) {
    net::start_sodium();
    net::KeyBytes shared{};
    if (crypto_scalarmult(shared.data(), own.secret.data(), other.bytes.data()) != 0) return std::nullopt;
    return derive_key("Farplane directory: server key", shared);
}

ProofKey token_proof_key(std::string_view token, const net::PublicKey& directory_key) {
    net::start_sodium();
    return derive_key("Farplane directory: fleet token", directory_key.bytes,
                      bytes_of(clean_text(token, token.size())));
}

Proof prove(const ProofKey& key, net::ByteView message) {
    Proof proof{};
    crypto_generichash(proof.data(), proof.size(), net::data_of(message), message.size(), key.bytes.data(),
                       key.bytes.size());
    return proof;
}

bool verify(const Proof& proof, const ProofKey& key, net::ByteView message) {
    return sodium_memcmp(proof.data(), prove(key, message).data(), proof.size()) == 0;
}

}  // namespace farplane::directory
