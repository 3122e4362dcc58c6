#pragma once

#include <cstddef>

namespace farplane::inline system {

// What this process holds in RAM now.
[[nodiscard]] std::size_t resident_bytes();

// Asks for the heap's next `bytes` in huge pages, for all threads to share. A thread that visits hundreds of
// connections in turn otherwise waits for the page tables. Memory that is never used is never held.
void grow_heap_in_huge_pages(std::size_t bytes);

}  // namespace farplane::inline system
