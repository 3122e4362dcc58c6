#include "client/platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "shared/system/error.hpp"

namespace farplane {

std::optional<FileLock> FileLock::try_lock(const std::filesystem::path& file) {
    FileLock lock(::open(file.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0600));
    if (lock.descriptor_ >= 0 && ::flock(lock.descriptor_, LOCK_EX | LOCK_NB) == 0) return lock;
    if (errno == EWOULDBLOCK) return std::nullopt;
    throw Failure(file.string() + ": cannot lock: " + std::generic_category().message(errno));
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace farplane
