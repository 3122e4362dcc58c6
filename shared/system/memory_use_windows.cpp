#include "shared/system/memory_use.hpp"
#include "shared/system/windows_api.hpp"

#include <psapi.h>

namespace farplane::inline system {

std::size_t resident_bytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    ::GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters);
    return counters.WorkingSetSize;
}

// Windows gives large pages only to a privileged program, and never to its heap.
void grow_heap_in_huge_pages(std::size_t /*bytes*/) {}

}  // namespace farplane::inline system
