#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "shared/math/vec3.hpp"
#include "shared/sim/input.hpp"

namespace farplane::protocol {

// The snapshots that a client has taken in: the newest, and for each bit of `earlier` one more step back.
struct SnapshotAcks {
    std::uint16_t newest = 0;  // the tick's low bits
    std::uint8_t earlier = 0;

    friend bool operator==(const SnapshotAcks&, const SnapshotAcks&) = default;
};

struct Viewpoint {
    Vec3 camera;
    EntityId subject = EntityId::none;

    friend bool operator==(const Viewpoint&, const Viewpoint&) = default;
};

// What a client sends 30 times a second, unreliably.
struct InputPacket {
    static constexpr std::size_t max_inputs = 14;
    static constexpr std::size_t max_bytes = 200;

    std::uint16_t stamp = 0;  // of the client's own choosing; the next snapshot echoes it
    std::optional<SnapshotAcks> acks;
    std::optional<Viewpoint> viewpoint;  // a spectator's
    bool wants_flight = false;           // a snapshot's hash of the own ship was not as predicted
    std::size_t input_count = 0;
    std::uint16_t first_tick = 0;  // the low bits of the tick that inputs[0] is for
    std::array<sim::Input, max_inputs> inputs{};

    friend bool operator==(const InputPacket&, const InputPacket&) = default;
};

// The tick nearest to `near` that has these low bits.
[[nodiscard]] constexpr Tick widen_tick(std::uint16_t low_bits, Tick near) {
    return near + Ticks(static_cast<std::int16_t>(low_bits - static_cast<std::uint16_t>(near.raw)));
}

[[nodiscard]] constexpr std::uint16_t low_bits_of(Tick tick) { return static_cast<std::uint16_t>(tick.raw); }

// Empty if an input is out of range.
[[nodiscard]] std::span<std::byte> encode_input_packet(const InputPacket& packet, std::span<std::byte> buffer);
[[nodiscard]] std::optional<InputPacket> decode_input_packet(std::span<const std::byte> bytes);

}  // namespace farplane::protocol
