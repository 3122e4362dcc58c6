#include "shared/net/security/session_cipher.hpp"

namespace farplane::net {
namespace {

static_assert(max_seal_bytes == tag_bytes + sizeof(std::uint16_t));

std::uint64_t message_nonce(Channel channel, std::uint64_t count) {
    return std::uint64_t{index_of(channel)} << 56 | count;
}

}  // namespace

void SessionCipher::seal(Channel channel, ByteView plain, Bytes& out) {
    const std::uint64_t count = sent_[index_of(channel)]++;
    out.clear();
    if (channel == Channel::state) out.assign({static_cast<std::byte>(count), static_cast<std::byte>(count >> 8)});
    encrypt(keys_.send, message_nonce(channel, count), {}, plain, out);
}

std::optional<Drop> SessionCipher::open(Channel channel, ByteView sealed, Bytes& out) {
    WireReader reader(sealed);
    const bool unordered = channel == Channel::state;
    const std::uint64_t count = unordered ? window_.widen(reader.u16()) : received_[index_of(channel)]++;
    if (unordered && !window_.is_new(count)) return Drop::replayed;
    if (!decrypt(keys_.receive, message_nonce(channel, count), {}, reader.rest(), out)) return Drop::forged;
    if (unordered) window_.add(count);
    return std::nullopt;
}

}  // namespace farplane::net
