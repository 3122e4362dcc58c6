#include "shared/system/files.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "shared/system/error.hpp"
#include "shared/system/file_calls.hpp"
#include "shared/system/paths.hpp"

namespace farplane::inline system {
namespace {

namespace fs = std::filesystem;

void write_all(const File& file, std::string_view contents) {
    const bool written = contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file.get()) == 1;
    if (!written || std::fflush(file.get()) != 0) throw std::system_error(errno, std::generic_category());
}

[[noreturn]] void fail_to_write(const fs::path& path, const std::system_error& error) {
    throw Failure(fmt::format("{}: cannot write: {}", path.string(), error.code().message()));
}

// A file's new contents, safely on the disk under a temporary name beside it. They take its name in one step, or are
// removed with this.
class TemporaryFile {
public:
    // Links are followed, so that a symbolic link stays one.
    explicit TemporaryFile(const fs::path& target) : target_(resolved_path(target)) {}
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    ~TemporaryFile() {
        std::error_code gone;
        fs::remove(name_, gone);
    }

    TemporaryFile& fill(std::string_view contents, Readers readers) {
        fs::create_directories(target_.parent_path());
        const fs::path name = target_.parent_path() / fmt::format(".farplane-{:08x}.tmp", std::random_device{}());
        const File file = open_new_file(name, readers, target_);
        name_ = name;
        write_all(file, contents);
        sync_to_disk(file);
        return *this;
    }

    void replace_target() const { rename_over(name_, target_); }
    [[nodiscard]] bool create_target() const { return rename_unless_taken(name_, target_); }

private:
    fs::path target_;
    fs::path name_;  // empty until the file is ours
};

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    try {
        const File file = open_to_read(path);
        const auto check_size = [&](std::uintmax_t size) {
            if (size > max_bytes)
                throw BadInput(fmt::format("{}: larger than the limit of {} bytes", path.string(), max_bytes));
        };

        // A pipe has no size, and a file may grow, so it is checked again while it is read.
        std::string contents;
        std::error_code has_no_size;
        if (const std::uintmax_t size = fs::file_size(path, has_no_size); !has_no_size) {
            check_size(size);
            contents.reserve(size);
        }
        constexpr std::size_t block_bytes = std::size_t{64} << 10;
        std::array<char, block_bytes> block{};
        while (!std::feof(file.get())) {
            const std::size_t size = std::fread(block.data(), 1, block.size(), file.get());
            if (std::ferror(file.get())) throw std::system_error(errno, std::generic_category());
            contents.append(block.data(), size);
            check_size(contents.size());
        }
        return contents;
    } catch (const std::system_error& error) {
        throw BadInput(fmt::format("{}: cannot read: {}", path.string(), error.code().message()));
    }
}

std::string read_text_file(const fs::path& path, std::size_t max_bytes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text = read_file(path, max_bytes);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    return text;
}

void write_file(const fs::path& path, std::string_view contents, Readers readers) {
    try {
        if (is_stream(path)) {
            std::fflush(stdout);
            write_all(open_stream(path), contents);
        } else {
            TemporaryFile(path).fill(contents, readers).replace_target();
        }
    } catch (const std::system_error& error) {
        fail_to_write(path, error);
    }
}

bool create_file(const fs::path& path, std::string_view contents, Readers readers) {
    // Looking first gives the right answer in a folder that is full or read-only.
    std::error_code ignored;
    if (fs::exists(path, ignored)) return false;
    try {
        return TemporaryFile(path).fill(contents, readers).create_target();
    } catch (const std::system_error& error) {
        fail_to_write(path, error);
    }
}

}  // namespace farplane::inline system
