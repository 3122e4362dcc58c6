#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "shared/system/child_process.hpp"

// POSIX leaves this declaration to the program, and only Linux's headers have it.
#ifndef __linux__
extern "C" char** environ;
#endif

namespace farplane::inline system {

ChildProcess::ChildProcess(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    const File reading_end(::fdopen(ends[0], "rb"));
    input_.reset(::fdopen(ends[1], "wb"));

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    pid_t process = 0;
    const int error = ::posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
    process_ = process;
}

bool ChildProcess::wait_for_success() const {
    int status = -1;
    ::waitpid(static_cast<pid_t>(process_), &status, 0);
    return status == 0;
}

}  // namespace farplane::inline system
