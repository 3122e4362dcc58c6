#pragma once

#include <cstdio>
#include <string_view>

// A program's standard streams, and its start and end.
namespace farplane::inline system {

// Makes the system as all of our programs expect it, with stdin, stdout and stderr open. On Windows that also means a
// timer of a millisecond, and a console that takes UTF-8 and escape sequences. A program that has no console there
// borrows the one that it was started from.
void prepare_process();

// Prints "program: reason" on stderr. On Windows it is also a dialog if nobody could read that: after a double click
// there is no console, or one that closes with the program.
void report_fatal_error(std::string_view program, std::string_view reason);

[[nodiscard]] bool is_terminal(std::FILE* stream);

// While it lives, what libraries print on stderr is discarded.
class SilencedStderr {
public:
    SilencedStderr();
    ~SilencedStderr();
    SilencedStderr(const SilencedStderr&) = delete;
    SilencedStderr& operator=(const SilencedStderr&) = delete;

private:
    int saved_;
};

}  // namespace farplane::inline system
