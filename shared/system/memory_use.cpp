#include "shared/system/memory_use.hpp"

#include <unistd.h>

#include <fstream>

namespace farplane {

std::size_t resident_bytes() {
    std::size_t mapped_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    return resident_pages * static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

}  // namespace farplane
