#include "shared/system/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "shared/system/error.hpp"

namespace farplane::inline system {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string last_error() { return std::generic_category().message(errno); }

bool write_all(const File& file, std::string_view contents) {
    if (!file) return false;
    const bool written = contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file.get()) == 1;
    return written && std::fflush(file.get()) == 0;
}

// /dev/stdout may lead to a plain file, such as a log that the shell is appending to.
bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr" ||
           path.parent_path() == "/dev/fd";
}

[[noreturn]] void fail_to_write(const fs::path& path, const std::string& why) {
    throw Failure(fmt::format("{}: cannot write: {}", path.string(), why));
}

// A file that its owner has made private stays so.
mode_t mode_for(const fs::path& path, Readers readers) {
    constexpr mode_t owner_only = 0600;
    constexpr mode_t anyone = 0666;
    if (readers == Readers::owner) return owner_only;
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    return fs::exists(old) ? static_cast<mode_t>(old.permissions()) : anyone;
}

// A file's new contents, safely on the disk under a temporary name beside it. They take its name in one step.
class TemporaryFile {
public:
    TemporaryFile(fs::path path, std::string_view contents, Readers readers) : path_(std::move(path)) {
        // Links are followed, so that a symbolic link stays one.
        std::error_code error;
        target_ = fs::weakly_canonical(fs::absolute(path_), error);
        if (!error) fs::create_directories(target_.parent_path(), error);
        if (error) fail_to_write(path_, error.message());

        name_ = target_.parent_path() / fmt::format(".farplane-{:08x}.tmp", std::random_device{}());
        const int descriptor =
            ::open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode_for(target_, readers));
        if (descriptor < 0) fail_to_write(path_, last_error());
        const File file(::fdopen(descriptor, "wb"));
        if (!write_all(file, contents) || ::fsync(descriptor) != 0) discard_and_fail();
    }

    void replace_target() const {
        if (std::rename(name_.c_str(), target_.c_str()) != 0) discard_and_fail();
    }

    [[nodiscard]] bool create_target() const {
        if (::renameat2(AT_FDCWD, name_.c_str(), AT_FDCWD, target_.c_str(), RENAME_NOREPLACE) == 0) return true;
        // NFS and some others cannot rename without replacing, but they can link.
        const bool linked = errno != EEXIST && ::link(name_.c_str(), target_.c_str()) == 0;
        if (!linked && errno != EEXIST) discard_and_fail();
        ::unlink(name_.c_str());
        return linked;
    }

private:
    [[noreturn]] void discard_and_fail() const {
        const std::string why = last_error();
        ::unlink(name_.c_str());
        fail_to_write(path_, why);
    }

    fs::path path_;  // As the caller gave it, for messages.
    fs::path target_;
    fs::path name_;
};

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const File file(std::fopen(path.c_str(), "rb"));
    std::string contents;
    constexpr std::size_t block_bytes = std::size_t{64} << 10;
    std::array<char, block_bytes> block{};
    while (file && !std::feof(file.get()) && !std::ferror(file.get())) {
        contents.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        if (contents.size() > max_bytes) {
            throw BadInput(fmt::format("{}: larger than the limit of {} bytes", path.string(), max_bytes));
        }
    }
    if (!file || std::ferror(file.get())) {
        throw BadInput(fmt::format("{}: cannot read: {}", path.string(), last_error()));
    }
    return contents;
}

std::string read_text_file(const fs::path& path, std::size_t max_bytes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text = read_file(path, max_bytes);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    return text;
}

void write_file(const fs::path& path, std::string_view contents, Readers readers) {
    if (is_stream(path)) {
        std::fflush(stdout);
        if (!write_all(File(std::fopen(path.c_str(), "ab")), contents)) fail_to_write(path, last_error());
    } else {
        TemporaryFile(path, contents, readers).replace_target();
    }
}

bool create_file(const fs::path& path, std::string_view contents, Readers readers) {
    // Looking first gives the right answer in a folder that is full or read-only.
    std::error_code ignored;
    return !fs::exists(path, ignored) && TemporaryFile(path, contents, readers).create_target();
}

}  // namespace farplane::inline system
