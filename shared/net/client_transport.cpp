#include "shared/net/client_transport.hpp"

#include <utility>

#include "shared/net/emulation/impaired_socket.hpp"
#include "shared/net/enet/enet_client.hpp"
#include "shared/net/security/keys.hpp"
#include "shared/net/sockets/udp_socket.hpp"

namespace farplane::net {

std::unique_ptr<Transport> open_client_transport(std::span<const Address> server, const LinkConditions& link,
                                                 std::uint64_t seed) {
    std::unique_ptr<DatagramSocket> socket = std::make_unique<UdpSocket>(client_address_for(server));
    if (link != LinkConditions{}) socket = std::make_unique<ImpairedSocket>(std::move(socket), link, seed);
    return std::make_unique<EnetClient>(std::move(socket), static_cast<std::uint32_t>(secure_random()),
                                        udp_read_budget);
}

}  // namespace farplane::net
