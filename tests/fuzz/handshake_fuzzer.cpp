// All that comes before the first trusted byte: cookies, ENet's framing, the Noise handshake and sealed messages.

#include <enet/enet.h>

#include "shared/net/enet/cookie.hpp"
#include "shared/net/enet/enet_datagram.hpp"
#include "shared/net/security/noise.hpp"
#include "tests/fuzz/kit/small_match.hpp"
#include "tests/support/raw_peer.hpp"

namespace farplane::fuzz {
namespace {

using namespace std::chrono_literals;

// The first frame's kind says which it is.
enum Scene : std::uint8_t { datagram, false_client, false_server, forged_after_handshake, scene_count };

constexpr net::Address address = MatchRig::address;

void send_raw(net::Transport& transport, net::PeerId peer, const Frame& frame) {
    if (!sendable_part(frame).empty()) transport.send(peer, channel_of(frame), sendable_part(frame));
}

// One end has no keys, and says what it likes.
void try_impostor(std::span<const Frame> frames, bool is_client) {
    net::MemoryNetwork network;
    Time now;
    std::unique_ptr<net::Transport> impostor = network.listen(address, 1);
    std::unique_ptr<net::Transport> other = network.client();
    if (is_client) std::swap(impostor, other);
    RawPeer honest(std::move(other));
    (is_client ? *impostor : honest.transport).connect({&address, 1}, now);
    for (std::size_t step = 0; step < frames.size() + 8; ++step, now += 10ms) {
        while (impostor->poll(now)) {
        }
        if (step >= 4 && step - 4 < frames.size()) send_raw(*impostor, net::PeerId{}, frames[step - 4]);
        impostor->flush(now);
        honest.update(now);
        require(!honest.peer, "no connection is made without a handshake");
    }
}

// Someone on the path adds messages to a genuine connection.
void try_forger(std::span<const Frame> frames) {
    net::MemoryNetwork network;
    Time now;
    RawPeer server(network.listen(address, 1));
    std::unique_ptr<net::Transport> plain = network.client();
    net::Transport& wire = *plain;
    RawPeer client(std::move(plain));
    const net::PeerId peer = client.transport.connect({&address, 1}, now);
    const auto step = [&] {
        client.update(now += 10ms);
        server.update(now);
    };
    while (!server.peer) step();
    for (const Frame& frame : frames) {
        send_raw(wire, peer, frame);
        step();
    }
    step();
    require(std::ranges::all_of(server.heard, &std::vector<net::Bytes>::empty), "nothing forged is heard");
}

}  // namespace

void try_input(net::ByteView input) {
    const std::vector<Frame> frames = frames_of(input, 16);
    if (frames.empty()) return;
    const int scene = frames.front().kind % scene_count;
    const auto rest = std::span(frames).subspan(1);
    if (scene == forged_after_handshake) return try_forger(rest);
    if (scene != datagram) return try_impostor(rest, scene == false_client);

    const net::Bytes bytes(frames.front().bytes.begin(), frames.front().bytes.end());
    if (const auto packet = net::decode_cookie_packet(bytes)) require(encode(*packet) == bytes, "a cookie reads back");
    if (const auto found = net::inspect_enet_datagram(bytes); found && found->slot) {
        require(*found->slot < ENET_PROTOCOL_MAXIMUM_PEER_ID, "a datagram's slot is one that ENet has");
    }
}

std::vector<net::Bytes> genuine_inputs() {
    std::vector<net::Bytes> inputs;
    append(inputs.emplace_back(), {datagram, encode(net::CookiePacket{net::CookiePacket::Kind::grant, 1, 2})});
    for (std::uint8_t command = 0; command < ENET_PROTOCOL_COMMAND_COUNT; ++command) {
        const net::Bytes body(std::max<std::size_t>(enet_protocol_command_size(command), 1) - 1);
        append(inputs.emplace_back(), {datagram, net::WireWriter().u16(0).u8(command).raw(body).bytes()});
    }

    using enum net::NoiseHandshake::Role;
    net::NoiseHandshake client(initiator, net::key_pair_from_seed(1), net::key_pair_from_seed(2), {});
    net::NoiseHandshake server(responder, net::key_pair_from_seed(3), net::key_pair_from_seed(4), {});
    const net::Bytes first = *client.write();
    require(server.read(first).has_value(), "the first message is read");
    const net::Bytes second = *server.write();
    require(client.read(second).has_value(), "the second message is read");
    const net::Bytes third = *client.write();
    constexpr auto control = static_cast<std::uint8_t>(net::Channel::control);
    for (const auto& [scene, messages] :
         {std::pair{false_client, std::vector{first, third}}, std::pair{false_server, std::vector<net::Bytes>{second}},
          std::pair{forged_after_handshake, std::vector<net::Bytes>{first}}}) {
        append(inputs.emplace_back(), {scene});
        for (const net::Bytes& message : messages) append(inputs.back(), {control, message});
    }
    return inputs;
}

}  // namespace farplane::fuzz
