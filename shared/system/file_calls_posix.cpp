#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "shared/system/file_calls.hpp"

namespace farplane::inline system {
namespace {

namespace fs = std::filesystem;

constexpr mode_t mode_for_owner = 0600;
constexpr mode_t mode_for_anyone = 0666;

[[noreturn]] void throw_errno(int error = errno) { throw std::system_error(error, std::generic_category()); }

// Null, with errno set, if it cannot be opened.
File try_to_open(const fs::path& path, int flags, const char* stream_mode, mode_t mode = mode_for_anyone) {
    const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, mode);
    return File(descriptor < 0 ? nullptr : ::fdopen(descriptor, stream_mode));
}

File or_throw(File file) {
    if (!file) throw_errno();
    return file;
}

}  // namespace

File open_to_read(const fs::path& path) { return or_throw(try_to_open(path, O_RDONLY, "rb")); }

File open_new_file(const fs::path& path, Readers readers, const fs::path& in_place_of) {
    std::error_code ignored;
    const fs::file_status old = fs::status(in_place_of, ignored);
    const mode_t usual_mode = fs::exists(old) ? static_cast<mode_t>(old.permissions()) : mode_for_anyone;
    const mode_t mode = readers == Readers::owner ? mode_for_owner : usual_mode;
    return or_throw(try_to_open(path, O_WRONLY | O_CREAT | O_EXCL, "wb", mode));
}

void make_private(const fs::path& path) {
    std::error_code ignored;
    fs::permissions(path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, ignored);
}

// /dev/stdout may lead to a plain file, such as a log that the shell is appending to.
bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr" ||
           path.parent_path() == "/dev/fd";
}

File open_stream(const fs::path& path) { return or_throw(try_to_open(path, O_WRONLY | O_APPEND, "ab")); }

void sync_to_disk(const File& file) {
    if (::fsync(::fileno(file.get())) != 0) throw_errno();
}

void rename_over(const fs::path& from, const fs::path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) throw_errno();
}

bool rename_unless_taken(const fs::path& from, const fs::path& to) {
#ifdef RENAME_NOREPLACE
    if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
    if (errno == EEXIST) return false;
#endif
    // NFS and some others cannot rename without replacing, but they can link.
    if (::link(from.c_str(), to.c_str()) != 0) {
        if (errno == EEXIST) return false;
        throw_errno();
    }
    ::unlink(from.c_str());
    return true;
}

// NFS locks only a file that is open for writing. Elsewhere, one that can only be read will do.
File open_to_lock(const fs::path& path) {
    if (File file = try_to_open(path, O_RDWR | O_CREAT, "rb")) return file;
    const int why = errno;
    File file = why == EACCES || why == EROFS ? try_to_open(path, O_RDONLY, "rb") : nullptr;
    if (!file) throw_errno(why);
    return file;
}

bool try_to_lock(const File& file) {
    if (::flock(::fileno(file.get()), LOCK_EX | LOCK_NB) == 0) return true;
    if (errno != EWOULDBLOCK) throw_errno();
    return false;
}

void wait_to_lock(const File& file) {
    while (::flock(::fileno(file.get()), LOCK_EX) != 0) {
        if (errno != EINTR) throw_errno();
    }
}

std::error_code why_cannot_write_in(const fs::path& folder) {
    if (::access(folder.c_str(), W_OK | X_OK) == 0) return {};
    return {errno, std::generic_category()};
}

}  // namespace farplane::inline system
