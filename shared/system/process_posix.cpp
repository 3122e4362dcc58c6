#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <initializer_list>

#include "shared/system/process.hpp"

namespace farplane::inline system {

// A socket or a file would otherwise take the number of a stream that is closed.
void prepare_process() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
    }
}

void report_fatal_error(std::string_view program, std::string_view reason) {
    std::fputs(fmt::format("{}: {}\n", program, reason).c_str(), stderr);
}

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

SilencedStderr::SilencedStderr() : saved_(::dup(STDERR_FILENO)) {
    const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    ::dup2(nowhere, STDERR_FILENO);
    ::close(nowhere);
}

SilencedStderr::~SilencedStderr() {
    ::dup2(saved_, STDERR_FILENO);
    ::close(saved_);
}

}  // namespace farplane::inline system
