#pragma once

#include <memory>

#include "tests/fuzz/kit/fuzzer.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::fuzz {

// The built-in content with a tetrahedron for every mesh and one small arena, so that a round is quick to lay out, and
// most changes to the pack's bytes land on a rule.
[[nodiscard]] const std::shared_ptr<const ContentPack>& small_pack();

// In that arena, with a few AI ships.
[[nodiscard]] MatchSettings small_match(ModeId mode);

// Both sides of one client's first seconds in such a match. The kind of a frame is its Channel.
struct Conversation {
    Bytes to_server;
    Bytes to_client;
};
[[nodiscard]] Conversation overhear(ModeId mode, bool spectate, Duration length);

[[nodiscard]] inline Channel channel_of(const Frame& frame) { return static_cast<Channel>(frame.kind % channel_count); }

// What a transport would carry of the frame, which may be nothing.
[[nodiscard]] inline ByteView sendable_part(const Frame& frame) {
    return frame.bytes.first(std::min(frame.bytes.size(), max_sealed_bytes(channel_of(frame)) - max_seal_bytes));
}

}  // namespace farplane::fuzz
