#include "shared/protocol/input_packet.hpp"

#include "shared/protocol/game_fields.hpp"

namespace farplane::protocol {
namespace {

// Each part of an input is sent only if it differs from the input before.
template <typename Archive>
void serialize_change(Archive& archive, sim::Input& input, const sim::Input& before) {
    if constexpr (Archive::reading) input = before;
    const auto changed = [&archive](bool differs) {
        archive(differs);
        return differs;
    };
    if (!changed(input != before)) return;

    const auto axis = [&](sim::Axis& now, sim::Axis earlier) {
        if (changed(now != earlier)) archive(ranged<-sim::axis_limit, sim::axis_limit>(now));
    };
    auto& [pitch, yaw, roll, strafe, lift, throttle, fire, launch, flare, boost, cruise, second_gun, power, target,
           view_lag] = input;
    axis(pitch, before.pitch);
    axis(yaw, before.yaw);
    axis(roll, before.roll);
    axis(strafe, before.strafe);
    axis(lift, before.lift);
    axis(throttle, before.throttle);
    archive(fire, launch, flare, boost, cruise, second_gun, enumerated(power));
    if (changed(target != before.target)) archive(ranged<0, EntityId::none>(target));
    if (changed(view_lag != before.view_lag)) archive(ranged<0, sim::max_view_lag.count()>(view_lag));
}

}  // namespace

void serialize(BitArchive auto& archive, SnapshotAcks& acks) { archive(acks.newest, acks.earlier); }

void serialize(BitArchive auto& archive, Viewpoint& viewpoint) {
    archive(rough<8>(viewpoint.camera), entity(viewpoint.subject));
}

void serialize(BitArchive auto& archive, InputPacket& packet) {
    archive(packet.stamp, maybe(packet.acks), maybe(packet.viewpoint), packet.wants_flight,
            ranged<0, InputPacket::max_inputs>(packet.input_count));
    if (packet.input_count > 0) archive(packet.first_tick);
    for (std::size_t i = 0; i < packet.input_count; ++i) {
        serialize_change(archive, packet.inputs[i], i == 0 ? sim::Input{} : packet.inputs[i - 1]);
    }
}

// Cereal takes several calls to reach each field, and these run for every packet.
[[gnu::flatten]] std::span<std::byte> encode_input_packet(const InputPacket& packet, std::span<std::byte> buffer) {
    return encode(packet, buffer);
}

[[gnu::flatten]] std::optional<InputPacket> decode_input_packet(std::span<const std::byte> bytes) {
    return decode<InputPacket>(bytes);
}

}  // namespace farplane::protocol
