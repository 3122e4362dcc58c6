#include "shared/system/memory_use.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <fstream>

namespace farplane::inline system {

std::size_t resident_bytes() {
    std::size_t mapped_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    return resident_pages * static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

void grow_heap_in_huge_pages(std::size_t bytes) {
    const int size = static_cast<int>(std::min<std::size_t>(bytes, INT_MAX));
    ::mallopt(M_ARENA_MAX, 1);
    ::mallopt(M_TRIM_THRESHOLD, INT_MAX);

    // Allocating one block and freeing it grows the heap by that much, since trimming is now off. While mmap is off
    // too, the block must come from the heap.
    constexpr int usual_mmap_max = 65536;
    char* const start = static_cast<char*>(::sbrk(0));
    ::mallopt(M_MMAP_MAX, 0);
    void* volatile block = std::malloc(static_cast<std::size_t>(size));
    std::free(block);
    ::mallopt(M_MMAP_MAX, usual_mmap_max);
    ::madvise(start, static_cast<std::size_t>(static_cast<char*>(::sbrk(0)) - start), MADV_HUGEPAGE);
}

}  // namespace farplane::inline system
