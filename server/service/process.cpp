#include "server/service/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace farplane::service {
namespace {

constexpr std::size_t max_line_bytes = 65536;
constexpr std::size_t max_waiting_lines = 20000;

}  // namespace

void fill_standard_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
    }
}

std::map<std::string, std::string> variables_starting(std::string_view prefix) {
    std::map<std::string, std::string> found;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const std::size_t equals = text.find('=');
        if (text.starts_with(prefix)) found.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return found;
}

std::error_code why_not_writable(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    fs::path existing = fs::absolute(folder);
    while (existing.has_relative_path() && !fs::exists(fs::symlink_status(existing, ignored))) {
        existing = existing.parent_path();
    }
    if (!fs::is_directory(existing, ignored)) return std::make_error_code(std::errc::not_a_directory);
    if (::access(existing.c_str(), W_OK | X_OK) != 0) return {errno, std::generic_category()};
    return {};
}

void notify_systemd(const std::string& state) { sd_notify(0, state.c_str()); }

void exit_after(Duration delay) {
    std::thread([delay] {
        std::this_thread::sleep_for(delay);
        std::_Exit(EXIT_SUCCESS);
    }).detach();
}

std::optional<std::string> ConsoleInput::next_line() {
    pollfd input{STDIN_FILENO, POLLIN};
    if (open_ && pending_.find('\n') == std::string::npos && ::poll(&input, 1, 0) > 0) {
        std::array<char, 4096> block{};
        const ssize_t size = ::read(STDIN_FILENO, block.data(), block.size());
        if (size > 0) pending_.append(block.data(), static_cast<std::size_t>(size));
        // A terminal refuses while the server is in the background, which may change.
        open_ = (size > 0 || (size < 0 && ::isatty(STDIN_FILENO))) && pending_.size() < max_line_bytes;
        if (size == 0) pending_ += '\n';
    }
    const std::size_t end = pending_.find('\n');
    if (end == std::string::npos) return std::nullopt;
    std::string line = pending_.substr(0, end);
    pending_.erase(0, end + 1);
    return line;
}

void ConsoleOutput::print(std::FILE* stream, std::string line) {
    if (writer_.unfinished() >= max_waiting_lines) {
        ++dropped_;
        return;
    }
    writer_.post([stream, line = std::move(line) + '\n'] {
        std::fwrite(line.data(), 1, line.size(), stream);
        std::fflush(stream);
    });
}

}  // namespace farplane::service
