#include "shared/system/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "shared/system/error.hpp"

namespace farplane {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string last_error() { return std::generic_category().message(errno); }

bool write_all(const File& file, std::string_view contents) {
    return file && (contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file.get()) == 1) &&
           std::fflush(file.get()) == 0;
}

// /dev/stdout may lead to a plain file, such as a log that the shell is appending to.
bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr" ||
           path.parent_path() == "/dev/fd";
}

// A file that its owner has made private stays so.
mode_t mode_for(const fs::path& path, Readers readers) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    return readers == Readers::owner ? 0600 : fs::exists(old) ? static_cast<mode_t>(old.permissions()) : 0666;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const File file(std::fopen(path.c_str(), "rb"));
    std::string contents;
    std::array<char, 65536> block{};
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
    const auto failure = [&](const std::string& why) {
        return Failure(fmt::format("{}: cannot write: {}", path.string(), why));
    };
    std::error_code error;
    if (is_stream(path)) {
        std::fflush(stdout);
        if (!write_all(File(std::fopen(path.c_str(), "ab")), contents)) throw failure(last_error());
        return;
    }

    // Resolved, so that a symbolic link stays one.
    const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
    if (!error) fs::create_directories(target.parent_path(), error);
    if (error) throw failure(error.message());

    const fs::path draft = target.parent_path() / fmt::format(".farplane-{:08x}.tmp", std::random_device{}());
    const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode_for(target, readers));
    if (descriptor < 0) throw failure(last_error());
    const File file(::fdopen(descriptor, "wb"));
    if (!write_all(file, contents) || ::fsync(descriptor) != 0 || std::rename(draft.c_str(), target.c_str()) != 0) {
        const std::string why = last_error();
        fs::remove(draft, error);
        throw failure(why);
    }
}

}  // namespace farplane
