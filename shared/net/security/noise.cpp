#include "shared/net/security/noise.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "shared/net/security/sodium_calls.hpp"

namespace farplane::net {
namespace {

// As long as a hash, so it is the first hash as it stands.
constexpr std::string_view protocol_name = "Noise_XX_25519_ChaChaPoly_SHA256";
static_assert(protocol_name.size() == sizeof(KeyBytes));

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

Nonce nonce_of(std::uint64_t counter) {
    Nonce nonce{};
    for (std::size_t i = 0; i < 8; ++i) nonce[4 + i] = static_cast<std::uint8_t>(counter >> (8 * i));
    return nonce;
}

ByteView view(const KeyBytes& key) { return std::as_bytes(std::span(key)); }

PublicKey public_key_in(ByteView bytes) {
    PublicKey key;
    std::memcpy(key.bytes.data(), bytes.data(), key.bytes.size());
    return key;
}

KeyBytes hmac(const KeyBytes& key, ByteView data) {
    KeyBytes out{};
    crypto_auth_hmacsha256(out.data(), data_of(data), data.size(), key.data());
    return out;
}

std::pair<KeyBytes, KeyBytes> hkdf(const KeyBytes& chaining_key, ByteView material) {
    const KeyBytes key = hmac(chaining_key, material);
    const KeyBytes first = hmac(key, WireWriter().u8(1).bytes());
    return {first, hmac(key, WireWriter().raw(view(first)).u8(2).bytes())};
}

}  // namespace

void encrypt(const KeyBytes& key, std::uint64_t nonce, ByteView associated, ByteView plain, Bytes& out) {
    const std::size_t start = out.size();
    out.resize(start + plain.size() + tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(reinterpret_cast<unsigned char*>(&out[start]), nullptr, data_of(plain),
                                              plain.size(), data_of(associated), associated.size(), nullptr,
                                              nonce_of(nonce).data(), key.data());
}

bool decrypt(const KeyBytes& key, std::uint64_t nonce, ByteView associated, ByteView sealed, Bytes& out) {
    if (sealed.size() < tag_bytes) return false;
    out.resize(sealed.size() - tag_bytes);
    return crypto_aead_chacha20poly1305_ietf_decrypt(reinterpret_cast<unsigned char*>(out.data()), nullptr, nullptr,
                                                     data_of(sealed), sealed.size(), data_of(associated),
                                                     associated.size(), nonce_of(nonce).data(), key.data()) == 0;
}

NoiseHandshake::NoiseHandshake(Role role, const KeyPair& identity, const KeyPair& ephemeral, ByteView prologue)
    : role_(role), identity_(identity), ephemeral_(ephemeral) {
    start_sodium();
    std::ranges::copy(protocol_name, hash_.begin());
    chaining_key_ = hash_;
    mix_hash(prologue);
}

NoiseHandshake::~NoiseHandshake() {
    sodium_memzero(ephemeral_.secret.data(), ephemeral_.secret.size());
    sodium_memzero(chaining_key_.data(), chaining_key_.size());
}

// The pattern is `e`, then `e, ee, s, es`, then `s, se`. Whoever sends `s` mixes it with the other end's `e`.
std::optional<Bytes> NoiseHandshake::write(ByteView payload) {
    if (!must_write()) return std::nullopt;
    Bytes message;
    if (messages_ < 2) {
        const ByteView key = view(ephemeral_.public_key.bytes);
        message.assign(key.begin(), key.end());
        mix_hash(key);
    }
    if (messages_ == 1 && !mix_agreement(ephemeral_, remote_ephemeral_)) return std::nullopt;
    if (messages_ > 0) {
        encrypt_and_hash(view(identity_.public_key.bytes), message);
        if (!mix_agreement(identity_, remote_ephemeral_)) return std::nullopt;
    }
    encrypt_and_hash(payload, message);
    ++messages_;
    return message;
}

std::optional<Bytes> NoiseHandshake::read(ByteView message) {
    WireReader reader(message);
    const ByteView ephemeral = reader.raw(messages_ < 2 ? sizeof(KeyBytes) : 0);
    const ByteView identity = reader.raw(messages_ > 0 ? sizeof(KeyBytes) + tag_bytes : 0);
    if (done() || must_write() || !reader.ok()) return std::nullopt;

    Bytes plain;
    if (messages_ < 2) {
        remote_ephemeral_ = public_key_in(ephemeral);
        mix_hash(ephemeral);
    }
    if (messages_ == 1 && !mix_agreement(ephemeral_, remote_ephemeral_)) return std::nullopt;
    if (messages_ > 0) {
        if (!decrypt_and_hash(identity, plain)) return std::nullopt;
        remote_identity_ = public_key_in(plain);
        if (!mix_agreement(ephemeral_, remote_identity_)) return std::nullopt;
    }
    if (!decrypt_and_hash(reader.rest(), plain)) return std::nullopt;
    ++messages_;
    return plain;
}

SessionKeys NoiseHandshake::split() const {
    const auto [first, second] = hkdf(chaining_key_, {});
    return role_ == Role::initiator ? SessionKeys{first, second} : SessionKeys{second, first};
}

void NoiseHandshake::mix_hash(ByteView data) {
    const Bytes both = WireWriter().raw(view(hash_)).raw(data).bytes();
    crypto_hash_sha256(hash_.data(), data_of(both), both.size());
}

bool NoiseHandshake::mix_agreement(const KeyPair& own, const PublicKey& remote) {
    KeyBytes shared{};
    if (crypto_scalarmult(shared.data(), own.secret.data(), remote.bytes.data()) != 0) return false;
    std::tie(chaining_key_, key_) = hkdf(chaining_key_, view(shared));
    nonce_ = 0;
    return true;
}

void NoiseHandshake::encrypt_and_hash(ByteView plain, Bytes& out) {
    const std::size_t start = out.size();
    if (key_) {
        encrypt(*key_, nonce_++, view(hash_), plain, out);
    } else {
        out.insert(out.end(), plain.begin(), plain.end());
    }
    mix_hash(ByteView(out).subspan(start));
}

bool NoiseHandshake::decrypt_and_hash(ByteView sealed, Bytes& out) {
    if (!key_) {
        out.assign(sealed.begin(), sealed.end());
    } else if (!decrypt(*key_, nonce_++, view(hash_), sealed, out)) {
        return false;
    }
    mix_hash(sealed);
    return true;
}

}  // namespace farplane::net
