#include <sys/resource.h>

#include <cstdlib>
#include <utility>

#include "shared/system/signals.hpp"
#include "tests/support/platform.hpp"

namespace farplane {
namespace {

// Returns the limit that there was.
std::uint64_t limit_file_size(std::uint64_t bytes) {
    rlimit limit{};
    ::getrlimit(RLIMIT_FSIZE, &limit);
    const std::uint64_t before = std::exchange(limit.rlim_cur, bytes);
    ::setrlimit(RLIMIT_FSIZE, &limit);
    return before;
}

}  // namespace

void set_variable(const std::string& name, const std::string& value) { ::setenv(name.c_str(), value.c_str(), 1); }

bool is_private(const std::filesystem::path& file) {
    using enum std::filesystem::perms;
    return std::filesystem::status(file).permissions() == (owner_read | owner_write);
}

FullDisk::FullDisk(std::uint64_t bytes) : limit_before_(limit_file_size(bytes)) { ignore_io_signals(); }

FullDisk::~FullDisk() { limit_file_size(limit_before_); }

}  // namespace farplane
