// Snapshots and updates from any server, through prediction and interpolation to the screen.

#include "client/session/client_simulation.hpp"
#include "client/session/match_info.hpp"
#include "client/session/protocol_error.hpp"
#include "tests/fuzz/kit/audience.hpp"
#include "tests/fuzz/kit/small_match.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::fuzz {
namespace {

using namespace std::chrono_literals;

// One mode, because a new round makes the view bake its sky. This one has the most kinds of contact.
constexpr sim::ModeId mode = built_in_mode::assault;
constexpr std::size_t most_frames = 32;

// A bit of the first byte, the rest of which chooses how the frames are shown.
constexpr std::uint8_t as_a_bot = 0x40;

}  // namespace

void try_input(net::ByteView input) {
    static const auto rules =
        std::make_shared<const sim::Rules>(sim::make_rules(small_pack()->content, {.mode = mode}));
    net::WireReader reader(input);
    const std::uint8_t variety = reader.u8();
    const session::Decoding decoding =
        (variety & as_a_bot) != 0 ? session::Decoding::surroundings : session::Decoding::everything;
    Time now;
    session::SessionTotals totals;
    session::SessionSamples samples;
    session::MatchInfo info;
    std::optional<session::ClientSimulation> simulation;
    sight::Sight sight{.rules = rules.get(), .roster = &info.roster};
    const auto take = [&]<typename Message>(Message& message) {
        if constexpr (std::same_as<Message, protocol::Welcome>)
            simulation.emplace(message.own_ship, decoding, totals, samples, now);
        if constexpr (std::same_as<Message, protocol::MatchUpdate>)
            info.apply(std::move(message), rules->content.get());
        if constexpr (std::same_as<Message, protocol::RoundStart>) {
            info.start_round(message);
            if (simulation) simulation->start_round(message.number, rules);
        }
    };

    clear_the_screen();
    const std::vector<Frame> frames = frames_of(reader.rest(), most_frames);
    for (const Frame& frame : frames) {
        now += 34ms;
        if (channel_of(frame) == net::Channel::state) {
            if (simulation) simulation->receive(sendable_part(frame), now);
        } else if (std::optional<protocol::ServerMessage> message = protocol::decode_server_message(frame.bytes)) {
            try {
                std::visit(take, *message);
            } catch (const session::ProtocolError&) {
                return;
            }
        }
        if (!simulation) continue;
        simulation->advance(now, [] { return sim::Input{.yaw = 50, .throttle = sim::axis_limit, .fire = true}; });
        (void)simulation->packet_due(now);
        if (!simulation->is_running()) continue;
        sight.events.clear();
        sight.round = info.status;
        simulation->update_sight(sight, sight::Scope::everything);
        show(sight, &frame == &frames.back() ? variety : variety & ~with_picture);
    }
}

std::vector<net::Bytes> genuine_inputs() {
    std::vector<net::Bytes> inputs;
    for (const bool spectate : {false, true}) {
        const net::Bytes has_new_snapshot = overhear(mode, spectate, 300ms).to_client;
        for (const int variety : {0, 1, int{as_a_bot}, with_picture + 1, with_picture + 14}) {
            inputs.push_back(net::WireWriter().u8(static_cast<std::uint8_t>(variety)).raw(has_new_snapshot).bytes());
        }
    }
    return inputs;
}

}  // namespace farplane::fuzz
