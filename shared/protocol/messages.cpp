#include "shared/protocol/messages.hpp"

#include <stdexcept>

namespace farplane::protocol {
namespace {

// Above the largest message, a MatchUpdate of the longest names.
constexpr std::size_t max_message_bytes = 4096;

template <typename Message>
std::vector<std::byte> encode_any(Message& message) {
    std::array<std::byte, max_message_bytes> buffer;
    const std::span<const std::byte> bytes = encode(one_of(message), buffer);
    if (bytes.empty())
        throw std::logic_error("a message of kind " + std::to_string(message.index()) + " is out of bounds");
    return {bytes.begin(), bytes.end()};
}

template <typename Message>
std::optional<Message> decode_any(std::span<const std::byte> bytes) {
    BitReader bits(bytes);
    Message message;
    ReadArchive{bits}(one_of(message));
    if (!bits.finished()) return std::nullopt;
    return message;
}

}  // namespace

std::vector<std::byte> encode_message(ClientMessage message) { return encode_any(message); }
std::vector<std::byte> encode_message(ServerMessage message) { return encode_any(message); }

std::optional<ClientMessage> decode_client_message(std::span<const std::byte> bytes) {
    return decode_any<ClientMessage>(bytes);
}

std::optional<ServerMessage> decode_server_message(std::span<const std::byte> bytes) {
    return decode_any<ServerMessage>(bytes);
}

std::optional<ServerMessage> decode_without_roster(std::span<const std::byte> bytes) {
    ServerMessage update = MatchUpdate{};
    BitReader bits(bytes);
    if (bits.read(8) != update.index()) return decode_server_message(bytes);
    ReadArchive{bits}(maybe(std::get<MatchUpdate>(update).status));
    return bits.failed() ? std::nullopt : std::optional(std::move(update));
}

std::optional<std::uint16_t> version_of_hello(std::span<const std::byte> bytes) {
    BitReader bits(bytes);
    std::uint8_t kind = 0;
    std::uint16_t version = 0;
    ReadArchive{bits}(kind, version);
    if (bits.failed() || kind != 0) return std::nullopt;
    return version;
}

}  // namespace farplane::protocol
