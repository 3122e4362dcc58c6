#pragma once

#include <optional>

#include "shared/net/security/keys.hpp"
#include "shared/net/wire.hpp"

// Noise_XX_25519_ChaChaPoly_SHA256, by revision 34 of the Noise Protocol Framework.
namespace farplane::net {

inline constexpr std::size_t tag_bytes = 16;

// Appends the ciphertext and its tag to `out`.
void encrypt(const KeyBytes& key, std::uint64_t nonce, ByteView associated, ByteView plain, Bytes& out);

// Replaces `out`. False if the tag is wrong.
[[nodiscard]] bool decrypt(const KeyBytes& key, std::uint64_t nonce, ByteView associated, ByteView sealed, Bytes& out);

struct SessionKeys {
    KeyBytes send{};
    KeyBytes receive{};
};

// Three messages, the initiator's first. After a failure the handshake is of no further use.
class NoiseHandshake {
public:
    enum class Role { initiator, responder };

    NoiseHandshake(Role role, const KeyPair& identity, const KeyPair& ephemeral, ByteView prologue);
    ~NoiseHandshake();

    [[nodiscard]] bool done() const { return messages_ == 3; }
    [[nodiscard]] bool must_write() const { return !done() && (messages_ % 2 == 0) == (role_ == Role::initiator); }

    // The next message. Fails out of turn, or if the other end gave a degenerate key.
    [[nodiscard]] std::optional<Bytes> write(ByteView payload = {});

    // The next message's payload. Fails out of turn, or if the message is not genuine.
    [[nodiscard]] std::optional<Bytes> read(ByteView message);

    // Once done.
    [[nodiscard]] const PublicKey& remote_identity() const { return remote_identity_; }
    [[nodiscard]] const KeyBytes& transcript_hash() const { return hash_; }
    [[nodiscard]] SessionKeys split() const;

private:
    void mix_hash(ByteView data);
    [[nodiscard]] bool mix_agreement(const KeyPair& own, const PublicKey& remote);
    void encrypt_and_hash(ByteView plain, Bytes& out);
    [[nodiscard]] bool decrypt_and_hash(ByteView sealed, Bytes& out);

    Role role_;
    int messages_ = 0;
    KeyPair identity_;
    KeyPair ephemeral_;
    PublicKey remote_identity_;
    PublicKey remote_ephemeral_;
    KeyBytes hash_{};
    KeyBytes chaining_key_{};
    std::optional<KeyBytes> key_;
    std::uint64_t nonce_ = 0;
};

}  // namespace farplane::net
