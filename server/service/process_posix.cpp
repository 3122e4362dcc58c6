#include <poll.h>
#include <unistd.h>

#include <array>

#include "server/service/process.hpp"

// POSIX leaves this declaration to the program, and only Linux's headers have it.
#ifndef __linux__
extern "C" char** environ;
#endif

namespace farplane::service {

std::map<std::string, std::string> variables_starting(std::string_view prefix) {
    std::map<std::string, std::string> found;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const std::size_t equals = text.find('=');
        if (text.starts_with(prefix)) found.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return found;
}

std::optional<std::string> ConsoleInput::read_waiting_input() {
    pollfd input{STDIN_FILENO, POLLIN};
    if (::poll(&input, 1, 0) <= 0) return "";
    std::array<char, 4096> block{};
    const ssize_t size = ::read(STDIN_FILENO, block.data(), block.size());
    if (size > 0) return std::string(block.data(), static_cast<std::size_t>(size));
    // A terminal refuses while the server is in the background, which may change.
    if (size < 0 && ::isatty(STDIN_FILENO)) return "";
    return std::nullopt;
}

}  // namespace farplane::service
