#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "shared/system/clock.hpp"

// Every system call of the load tester but counted of its sockets.

namespace farplane::bots {

// Raises the limit on open files as far as these sockets need. Throws Failure, with the cure, if it may not.
void allow_sockets(std::size_t count);

// The cores that this process may run on.
[[nodiscard]] std::size_t usable_cores();

// Throws BadInput now, rather than after the run, if a report could not be written there.
void require_writable(const std::filesystem::path& file);

// Catches Ctrl-C and SIGTERM, so that the run can stop and still report.
class Interruption {
public:
    Interruption();

    // Returns false, without waiting any longer, once a signal has come.
    [[nodiscard]] bool sleep_until(Time time);
    [[nodiscard]] bool happened() const { return happened_; }

private:
    bool happened_ = false;
};

// Standard output. On a terminal the progress line is drawn over itself; elsewhere each is a plain line.
class Console {
public:
    explicit Console(bool quiet);
    ~Console() { print(""); }
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    void progress(std::string_view line);
    void print(std::string_view text);

private:
    bool quiet_;
    bool is_terminal_;
    bool line_shown_ = false;
};

}  // namespace farplane::bots
