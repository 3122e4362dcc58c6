#pragma once

#include <memory>

#include "shared/content/library.hpp"
#include "tests/fuzz/kit/fuzzer.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::fuzz {

// The built-in content with a tetrahedron for every mesh and one small arena, so that a round is quick to lay out, and
// most changes to the pack's bytes land on a rule.
[[nodiscard]] const std::shared_ptr<const content::ContentPack>& small_pack();
[[nodiscard]] std::shared_ptr<const content::Library> small_library();

// In that arena, with a few AI ships.
[[nodiscard]] match::MatchSettings small_match(sim::ModeId mode);

// Both sides of one client's first seconds in such a match. The kind of a frame is its Channel.
struct Conversation {
    net::Bytes to_server;
    net::Bytes to_client;
};
[[nodiscard]] Conversation overhear(sim::ModeId mode, bool spectate, Duration length);

[[nodiscard]] inline net::Channel channel_of(const Frame& frame) {
    return static_cast<net::Channel>(frame.kind % net::channel_count);
}

// What a transport would carry of the frame, which may be nothing.
[[nodiscard]] inline net::ByteView sendable_part(const Frame& frame) {
    return frame.bytes.first(
        std::min(frame.bytes.size(), net::max_sealed_bytes(channel_of(frame)) - net::max_seal_bytes));
}

}  // namespace farplane::fuzz
