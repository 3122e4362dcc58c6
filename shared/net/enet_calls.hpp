#pragma once

#include <enet/enet.h>

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"

// Between our types and ENet's. Only sources in this folder include it.
namespace farplane {

// Comes before any other call into ENet.
void start_enet();

[[nodiscard]] inline ENetAddress to_enet(Address address) {
    return {ENET_HOST_TO_NET_32(address.host.bits), address.port};
}

[[nodiscard]] inline Address from_enet(const ENetAddress& address) {
    return {{ENET_NET_TO_HOST_32(address.host)}, address.port};
}

// The order of its members differs between systems.
[[nodiscard]] inline ENetBuffer buffer_of(ByteView bytes) {
    ENetBuffer buffer{};
    buffer.data = const_cast<std::byte*>(bytes.data());
    buffer.dataLength = bytes.size();
    return buffer;
}

void send_datagram(ENetSocket socket, Address to, ByteView bytes);
[[nodiscard]] Address bound_address(ENetSocket socket);
[[nodiscard]] int smaller_buffer_bytes(ENetSocket socket);  // Of those for sending and receiving.

}  // namespace farplane
