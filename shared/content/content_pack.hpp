#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "shared/sim/data/content.hpp"

namespace farplane::content {

inline constexpr std::size_t max_pack_bytes = std::size_t{4} << 20;

// BLAKE2b.
using ContentHash = std::array<std::uint8_t, 32>;

// The content of a server as it is sent, cached and recorded, and what those bytes say.
struct ContentPack {
    std::vector<std::byte> bytes;
    ContentHash hash{};
    std::shared_ptr<const sim::Content> content;
};

// Safe on any bytes. Throws BadInput unless they are a pack of this version with every value in range. A server
// adds its scripts, which are no part of the bytes or of their hash.
[[nodiscard]] ContentPack open_content(std::vector<std::byte> bytes, std::vector<sim::Script> scripts = {});

[[nodiscard]] ContentHash hash_content(std::span<const std::byte> bytes);

}  // namespace farplane::content
