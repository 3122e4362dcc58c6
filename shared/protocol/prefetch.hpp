#pragma once

#include <atomic>
#include <cstddef>
#include <span>

namespace farplane::protocol {

// Asks for memory that is about to be used. With a thousand connections in turn, each one's state has left the cache
// by its next turn, and misses that are waited for one by one cost more than all of the coding.
template <typename Item, std::size_t Extent>
void prefetch(std::span<Item, Extent> items) {
    constexpr std::size_t cache_line = 64;
    const std::span<const std::byte> bytes = std::as_bytes(items);
    for (std::size_t offset = 0; offset < bytes.size(); offset += cache_line) __builtin_prefetch(&bytes[offset]);
    // Without a side effect, GCC removes every call to a function that only prefetches. This one costs no instruction.
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

template <typename Object>
void prefetch(const Object* object) {
    prefetch(std::span(object, 1));
}

}  // namespace farplane::protocol
