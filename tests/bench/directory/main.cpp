// bench_directory PORT SERVERS: that many servers announce to a directory on loopback, until it is stopped. Each has an
// address of its own in 127.0.0.0/8, and something new to say each time. One in twenty vanishes in each round of
// announcements, and another takes its place.

#include <fmt/format.h>

#include <string>
#include <vector>

#include "shared/directory/messages.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "shared/system/error.hpp"

namespace farplane::directory {
namespace {

constexpr std::uint32_t first_host = 0x7F010000;
constexpr std::uint64_t rounds_in_a_life = 20;

// Every announcement has a number, which counts them from the start.
struct Turn {
    std::uint64_t round = 0;
    std::uint64_t server = 0;  // Never that of an earlier server. It is the nonce, and gives the key and the address.

    Turn(std::uint64_t number, std::uint64_t servers) : round(number / servers) {
        const std::uint64_t place = number % servers;
        const std::uint64_t generation = (round + place % rounds_in_a_life) / rounds_in_a_life;
        server = generation * servers + place;
    }
};

Description description_of(std::uint64_t server, std::uint64_t round) {
    const int players = static_cast<int>((server + round) % 17);
    Description description{
        {fmt::format("Zoë's Friday night {}", server), "belt", "teams", "2.0.0", 2, players, 16, 4}};
    for (int i = 0; i < players; ++i)
        description.player_names.push_back(fmt::format("Pilot {}", server * 31 + static_cast<std::uint64_t>(i)));
    return description;
}

void answer_challenges(net::UdpSocket& socket, std::uint64_t round) {
    while (const auto datagram = socket.receive()) {
        const Packet packet = decode_packet(datagram->bytes).value();
        if (const auto* refused = std::get_if<Refused>(&packet.message))
            throw Failure(std::string(describe(refused->why)));
        const auto* challenge = std::get_if<Challenge>(&packet.message);
        if (challenge == nullptr) continue;
        Announce announce{
            .cookie = challenge->cookie, .description = description_of(packet.nonce, round), .wants_probe = true};
        if (sign(announce, packet.nonce, net::key_pair_from_seed(packet.nonce), challenge->directory_key)) {
            socket.send(datagram->route, encode({packet.nonce, announce}));
        }
    }
}

[[noreturn]] void keep_announcing(const net::Address& directory, std::uint64_t servers) {
    net::UdpSocket socket({net::any_ipv4_host, 0});
    socket.track_local_addresses();
    socket.request_buffers(4 * 1024 * 1024);
    const Duration spacing = announce_interval / static_cast<int>(servers);
    Time next = Clock::now();
    for (std::uint64_t number = 0;; ++number, next += spacing) {
        const Turn turn(number, servers);
        const net::IpAddress host = net::IpAddress::ipv4(first_host + static_cast<std::uint32_t>(turn.server));
        socket.send({directory, host}, encode({turn.server, Hello{}}));
        do {
            socket.wait(next - Clock::now());
            answer_challenges(socket, turn.round);
        } while (Clock::now() < next);
    }
}

}  // namespace
}  // namespace farplane::directory

int main(int argc, char** argv) {
    using namespace farplane;
    return run_program("bench_directory", [&]() -> ExitCode {
        if (argc != 3) throw BadInput("give a port and a number of servers");
        directory::keep_announcing({net::loopback_host, static_cast<std::uint16_t>(std::stoi(argv[1]))},
                                   std::stoul(argv[2]));
    });
}
