#include "shared/net/transport.hpp"

#include <stdexcept>

namespace farplane::net {

std::string_view describe(DisconnectCause cause) {
    switch (cause) {
    case DisconnectCause::closed: return "the other end closed the connection";
    case DisconnectCause::timed_out: return "the connection timed out";
    case DisconnectCause::unreachable: return "no answer (is a server running there, and is its UDP port open?)";
    case DisconnectCause::full: return "the server is full";
    case DisconnectCause::address_limit: return "the server allows no more connections from this address";
    case DisconnectCause::backlog: return "the other end stopped acknowledging";
    case DisconnectCause::insecure: return "the encrypted session failed";
    case DisconnectCause::not_registered:
        return "no answer, and its directory does not know it (it has probably stopped: ask for a new invitation)";
    case DisconnectCause::no_way_through:
        return "the server is running, but the routers between you let nothing through (its host can forward its UDP "
               "port, or you can try from another network)";
    }
    return {};
}

TransportCounters& TransportCounters::operator+=(const TransportCounters& other) {
    sent.datagrams += other.sent.datagrams;
    sent.bytes += other.sent.bytes;
    received.datagrams += other.received.datagrams;
    received.bytes += other.received.bytes;
    for (std::size_t i = 0; i < drops.size(); ++i) drops[i] += other.drops[i];
    return *this;
}

void require_sendable(Channel channel, ByteView message) {
    if (message.empty() || message.size() > max_sealed_bytes(channel)) {
        throw std::length_error("a message is empty, or too large for its channel");
    }
}

}  // namespace farplane::net
