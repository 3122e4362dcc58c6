#include "client/bots/process.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "shared/system/error.hpp"
#include "shared/system/signals.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

namespace fs = std::filesystem;

constexpr rlim_t other_files = 32;  // open besides the sockets

}  // namespace

void allow_sockets(std::size_t count) {
    const rlim_t needed = count + other_files;
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) return;
    const rlimit raised{needed, std::max(limit.rlim_max, needed)};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0) return;
    throw Failure(
        fmt::format("these bots need {0} open files and the hard limit is {1}: lower --count, or raise the limit "
                    "(nofile in /etc/security/limits.conf, LimitNOFILE={0} in systemd, --ulimit nofile={0} in Docker)",
                    needed, limit.rlim_max));
}

void require_writable(const fs::path& file) {
    if (file.empty()) throw BadInput("--json and --html need a file's name");
    std::error_code error;
    if (fs::is_other(file, error) || file.string().starts_with("/dev/")) return;
    const fs::path folder = fs::absolute(file).parent_path();
    fs::create_directories(folder, error);
    if (!error && fs::is_directory(file)) error = std::make_error_code(std::errc::is_a_directory);
    if (!error && access(folder.c_str(), W_OK) != 0) error = {errno, std::generic_category()};
    if (error) throw BadInput(fmt::format("{}: cannot write: {}", file.string(), error.message()));
}

Interruption::Interruption() {
    catch_signal(Signal::stop);
    // Ctrl-C also ends whatever the output is piped to, and the files are still to be written.
    ignore_io_signals();
}

bool Interruption::happened() {
    if (take_signal(Signal::stop)) happened_ = true;
    return happened_;
}

Console::Console(bool quiet) : quiet_(quiet), is_terminal_(isatty(STDOUT_FILENO) != 0) {}

void Console::progress(std::string_view line) {
    // Wrapping is off while the line is drawn, or a narrow terminal would scroll.
    print(is_terminal_ ? fmt::format("\x1b[?7l{}\x1b[?7h", line) : fmt::format("{}\n", line));
    line_shown_ = is_terminal_;
}

void Console::print(std::string_view text) {
    if (quiet_) return;
    if (std::exchange(line_shown_, false)) std::fputs("\r\x1b[K", stdout);
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

void print_notice(std::string_view line) {
    std::fputs(fmt::format("farplane-bots: {}\n", printable(line)).c_str(), stderr);
}

}  // namespace farplane::bots
