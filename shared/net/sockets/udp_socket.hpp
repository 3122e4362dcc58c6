#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "shared/net/sockets/datagram_socket.hpp"

namespace farplane::net {

class SystemSocket;

// Any number of threads may send on it at once, while one receives.
class UdpSocket final : public DatagramSocket {
public:
    // Port 0 picks a free one. Throws Failure, which calls the port `purpose`.
    explicit UdpSocket(const Address& local, std::string_view purpose = "UDP");
    ~UdpSocket() override;

    // Neither looks at the time. A datagram that is larger than any Ethernet frame is cut short.
    [[nodiscard]] std::optional<Datagram> receive(Time now = {}) override;
    void send(const Route& route, ByteView bytes, Time now = {}) override;

#ifdef __linux__
    [[nodiscard]] ReceivedBatch receive_batch(std::span<Datagram> into, Time now) override;
    void send_batch(std::span<const Datagram> datagrams, Time now) override;
#endif

    [[nodiscard]] Address address() const override;

    // Has each datagram's route say which of this machine's addresses it was sent to.
    void track_local_addresses();

    void allow_broadcast();

    // Asks for buffers of this size each way, and returns the smaller of those that the system granted.
    int request_buffers(int bytes);

    // Blocks until there is something to receive.
    void wait(Duration timeout) const;

private:
    // There is one for each place in a batch.
    [[nodiscard]] static std::span<std::byte> receive_buffer(std::size_t place = 0);

    // Each system has its own of these, as of `receive` and `send`.
    void ask_for_local_addresses();
    [[nodiscard]] int buffer_size(int option) const;

    std::unique_ptr<SystemSocket> socket_;
};

// The address for a client of these servers to bind: loopback where that will do, so that no port opens to the network.
[[nodiscard]] Address client_address_for(std::span<const Address> servers);

}  // namespace farplane::net
