// A match with a client that says anything, and a session with such a server.

#include "tests/fuzz/kit/audience.hpp"
#include "tests/fuzz/kit/small_match.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/raw_peer.hpp"

namespace farplane::fuzz {
namespace {

using namespace std::chrono_literals;

// The first byte says who is lying, and in which mode.
constexpr std::uint8_t server_lies = 0x80;
constexpr std::size_t modes = built_in_mode::count;
constexpr std::size_t most_frames = 64;

void say(RawPeer& liar, const Frame& frame) {
    if (!sendable_part(frame).empty()) liar.send(channel_of(frame), sendable_part(frame));
}

void try_client(sim::ModeId mode, std::span<const Frame> frames) {
    MatchRig rig(small_match(mode), small_library());
    RawPeer client(rig.network.client());
    client.transport.connect(std::array{MatchRig::address}, rig.now);
    rig.run_until([&] { return client.update(rig.now), client.peer.has_value(); });
    for (const Frame& frame : frames) {
        say(client, frame);
        client.update(rig.now);
        rig.run(34ms);
    }
    for (const net::Bytes& message : client.heard[index_of(net::Channel::control)]) {
        require(protocol::decode_server_message(message).has_value(), "whatever the server answers can be read");
    }
}

void try_server(std::span<const Frame> frames) {
    static session::ContentStore store;
    if (!store.find(small_pack()->hash)) store.add(small_pack()->hash, small_pack()->bytes);
    net::MemoryNetwork network;
    Time now;
    RawPeer server(network.listen(MatchRig::address, 1));
    session::Session session(network.client(),
                             {.server = {MatchRig::address}, .identity = net::key_pair_from_seed(1), .name = "Ann"},
                             store, now);
    const auto step = [&] {
        server.update(now += 34ms);
        session.update(now, [] { return sim::Input{.pitch = 50, .throttle = sim::axis_limit, .fire = true}; });
        if (session.has_sight()) show(session.sight(), 0);
    };
    while (!server.peer) step();
    for (const Frame& frame : frames) {
        say(server, frame);
        step();
    }
    step();
}

}  // namespace

void try_input(net::ByteView input) {
    net::WireReader reader(input);
    const std::uint8_t scene = reader.u8();
    const std::vector<Frame> frames = frames_of(reader.rest(), most_frames);
    if (scene & server_lies) return try_server(frames);
    try_client(static_cast<sim::ModeId>(scene % modes), frames);
}

std::vector<net::Bytes> genuine_inputs() {
    std::vector<net::Bytes> inputs;
    for (std::uint8_t mode = 0; mode < modes; ++mode) {
        const Conversation heard = overhear(static_cast<sim::ModeId>(mode), mode == 1, 400ms);
        inputs.push_back(net::WireWriter().u8(mode).raw(heard.to_server).bytes());
        inputs.push_back(net::WireWriter().u8(server_lies).raw(heard.to_client).bytes());
    }
    return inputs;
}

}  // namespace farplane::fuzz
