#include "shared/net/enet/enet_datagram.hpp"

#include <enet/enet.h>

#include <cstring>

namespace farplane::net {
namespace {

// ENet allocates a bit for each fragment that a message claims to have.
constexpr std::uint32_t max_fragments = 8;

// The peer's slot and the flags, big-endian.
int read_header(WireReader& reader) {
    const int high = reader.u8();
    return high << 8 | reader.u8();
}

int type_of(const ENetProtocol& command) { return command.header.command & ENET_PROTOCOL_COMMAND_MASK; }

std::optional<ENetProtocol> read_command(WireReader& reader) {
    if (reader.rest().empty()) return std::nullopt;
    const int type = std::to_integer<int>(reader.rest().front()) & ENET_PROTOCOL_COMMAND_MASK;
    if (type == ENET_PROTOCOL_COMMAND_NONE || type >= ENET_PROTOCOL_COMMAND_COUNT) return std::nullopt;
    const ByteView bytes = reader.raw(enet_protocol_command_size(static_cast<enet_uint8>(type)));
    if (!reader.ok()) return std::nullopt;
    ENetProtocol command{};
    std::memcpy(&command, bytes.data(), bytes.size());
    return command;
}

// An empty message would wait in ENet's queues without counting against their limit.
bool skip_data(WireReader& reader, enet_uint16 length) { return !reader.raw(ENET_NET_TO_HOST_16(length)).empty(); }

bool is_allowed(const ENetProtocol& command, WireReader& reader) {
    const bool on_state = command.header.channelID == index_of(Channel::state);
    switch (type_of(command)) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE: return true;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return on_state && skip_data(reader, command.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return !on_state && skip_data(reader, command.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        return !on_state && ENET_NET_TO_HOST_32(command.sendFragment.fragmentCount) <= max_fragments &&
               skip_data(reader, command.sendFragment.dataLength);
    default: return false;
    }
}

// A smaller MTU would make ENet fragment snapshots and send them reliably.
std::optional<EnetDatagram> inspect_connect(WireReader& reader) {
    const auto command = read_command(reader);
    if (!command || type_of(*command) != ENET_PROTOCOL_COMMAND_CONNECT || !reader.rest().empty() ||
        ENET_NET_TO_HOST_32(command->connect.mtu) != max_datagram_bytes ||
        ENET_NET_TO_HOST_32(command->connect.channelCount) != channel_count) {
        return std::nullopt;
    }
    return EnetDatagram{.cookie = ENET_NET_TO_HOST_32(command->connect.data)};
}

}  // namespace

std::array<std::byte, lone_state_header_bytes> lone_state_header(std::uint16_t peer, std::uint16_t group,
                                                                 std::size_t message_bytes) {
    const enet_uint16 header = ENET_HOST_TO_NET_16(peer);
    const ENetProtocolSendUnsequenced command{
        .header = {.command = enet_uint8{ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED} |
                              enet_uint8{ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED},
                   .channelID = static_cast<enet_uint8>(Channel::state)},
        .unsequencedGroup = ENET_HOST_TO_NET_16(group),
        .dataLength = ENET_HOST_TO_NET_16(static_cast<enet_uint16>(message_bytes))};
    static_assert(sizeof header + sizeof command == lone_state_header_bytes);

    std::array<std::byte, lone_state_header_bytes> bytes{};
    std::memcpy(bytes.data(), &header, sizeof header);
    std::memcpy(&bytes[sizeof header], &command, sizeof command);
    return bytes;
}

// ENet gives the time only where it expects to hear it back.
bool asks_for_acknowledgement(ByteView datagram) {
    WireReader reader(datagram);
    return (read_header(reader) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
}

std::optional<EnetDatagram> inspect_enet_datagram(ByteView datagram) {
    WireReader reader(datagram);
    const int header = read_header(reader);
    const bool timed = (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    if (timed) reader.u16();
    if (!reader.ok() || (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) return std::nullopt;

    const int peer = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (peer == ENET_PROTOCOL_MAXIMUM_PEER_ID) return timed ? inspect_connect(reader) : std::nullopt;
    EnetDatagram inspected{.slot = static_cast<std::size_t>(peer)};
    const std::size_t commands_bytes = reader.rest().size();
    do {
        const auto command = read_command(reader);
        const ByteView data = reader.rest();
        if (!command || !is_allowed(*command, reader)) return std::nullopt;
        const bool is_alone = reader.rest().empty() && data.size() + sizeof command->sendUnsequenced == commands_bytes;
        if (is_alone && type_of(*command) == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED)
            inspected.lone_state_message = data;
        if (type_of(*command) == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE) {
            inspected.acknowledged_time = ENET_NET_TO_HOST_16(command->acknowledge.receivedSentTime);
        }
    } while (!reader.rest().empty());
    return inspected;
}

}  // namespace farplane::net
