#include "shared/system/file_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "shared/system/error.hpp"

namespace farplane::inline system {
namespace {

[[noreturn]] void fail_to_lock(const std::filesystem::path& file, int error_number) {
    throw Failure(fmt::format("{}: cannot lock: {}", file.string(), std::generic_category().message(error_number)));
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& file) {
    std::error_code error;
    if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), error);
    if (error) fail_to_lock(file, error.value());

    // NFS locks only a file that is open for writing. Elsewhere, one that can only be read will do.
    constexpr mode_t anyone = 0666;
    descriptor_ = ::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, anyone);
    if (descriptor_ != closed) return;
    const int why = errno;
    if (why == EACCES || why == EROFS) descriptor_ = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ == closed) fail_to_lock(file, why);
}

FileLock::~FileLock() {
    if (descriptor_ != closed) ::close(descriptor_);
}

std::optional<FileLock> FileLock::try_lock(const std::filesystem::path& file) {
    FileLock lock(file);
    if (::flock(lock.descriptor_, LOCK_EX | LOCK_NB) == 0) return lock;
    if (errno == EWOULDBLOCK) return std::nullopt;
    fail_to_lock(file, errno);
}

FileLock FileLock::wait_for(const std::filesystem::path& file) {
    FileLock lock(file);
    while (::flock(lock.descriptor_, LOCK_EX) != 0) {
        if (errno != EINTR) fail_to_lock(file, errno);
    }
    return lock;
}

}  // namespace farplane::inline system
