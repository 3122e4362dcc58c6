#include "shared/protocol/input_packet.hpp"

#include "shared/protocol/game_fields.hpp"

namespace farplane {
namespace {

// Each part of an input is sent only if it differs from the input before.
template <typename Archive>
void serialize_change(Archive& archive, Input& input, const Input& before) {
    if constexpr (Archive::reading) input = before;
    const auto changed = [&archive](bool differs) {
        archive(differs);
        return differs;
    };
    if (!changed(input != before)) return;

    for (const auto axis : {&Input::pitch, &Input::yaw, &Input::roll, &Input::strafe, &Input::lift, &Input::throttle}) {
        if (changed(input.*axis != before.*axis)) archive(ranged<-axis_limit, axis_limit>(input.*axis));
    }
    archive(input.fire, input.launch, input.flare, input.boost, input.cruise, input.second_gun,
            enumerated(input.power));
    if (changed(input.target != before.target)) archive(ranged<0, EntityId::none>(input.target));
    if (changed(input.view_lag != before.view_lag)) archive(ranged<0, max_view_lag.count()>(input.view_lag));
}

}  // namespace

void serialize(BitArchive auto& archive, SnapshotAcks& acks) { archive(acks.newest, acks.earlier); }

void serialize(BitArchive auto& archive, Viewpoint& viewpoint) {
    archive(rough<8>(viewpoint.camera), entity(viewpoint.subject));
}

void serialize(BitArchive auto& archive, InputPacket& packet) {
    archive(packet.stamp, maybe(packet.acks), maybe(packet.viewpoint),
            ranged<0, InputPacket::max_inputs>(packet.input_count));
    if (packet.input_count > 0) archive(packet.first_tick);
    for (std::size_t i = 0; i < packet.input_count; ++i) {
        serialize_change(archive, packet.inputs[i], i == 0 ? Input{} : packet.inputs[i - 1]);
    }
}

std::span<std::byte> encode_input_packet(const InputPacket& packet, std::span<std::byte> buffer) {
    return encode(packet, buffer);
}

std::optional<InputPacket> decode_input_packet(std::span<const std::byte> bytes) { return decode<InputPacket>(bytes); }

}  // namespace farplane
