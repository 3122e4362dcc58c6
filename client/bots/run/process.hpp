#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

// The load tester's system calls, apart from those of its sockets.

namespace farplane::bots {

// Raises the limit on open files as far as these sockets need. Throws Failure, with the cure, if it may not.
void allow_sockets(std::size_t count);

// Throws BadInput now, rather than after the run, if a report could not be written there.
void require_writable(const std::filesystem::path& file);

// Catches Ctrl-C and SIGTERM, so that the run can stop and still report.
class Interruption {
public:
    Interruption();

    // True from the first signal on.
    [[nodiscard]] bool happened();

private:
    bool happened_ = false;
};

// Standard output. On a terminal the progress line is drawn over itself; elsewhere each is a plain line.
class Console {
public:
    explicit Console(bool quiet);
    ~Console() { clear_progress(); }
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    void progress(std::string_view line);
    void print(std::string_view text);
    void clear_progress() { print(""); }

private:
    bool quiet_;
    bool is_terminal_;
    bool line_shown_ = false;
};

// One line on standard error, which --quiet does not silence.
void print_notice(std::string_view line);

}  // namespace farplane::bots
