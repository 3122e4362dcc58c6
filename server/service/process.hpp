#pragma once

#include <atomic>
#include <cstdio>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <system_error>

#include "shared/system/clock.hpp"
#include "shared/system/worker.hpp"

// A long-running program's dealings with the system that runs it.
namespace farplane::service {

[[nodiscard]] std::map<std::string, std::string> variables_starting(std::string_view prefix);

// Why this process could not make files in the folder, after making the folder itself if need be. It changes nothing.
[[nodiscard]] std::error_code why_not_writable(const std::filesystem::path& folder);

// Says "READY=1" and the like to systemd, if it is listening.
void notify_systemd(const std::string& state);

// Ends the process with success after this long, if it has not ended by then.
void exit_after(Duration delay);

// Lines from stdin, without ever waiting for one.
class ConsoleInput {
public:
    [[nodiscard]] std::optional<std::string> next_line();

private:
    // What has come, which may be nothing yet. No string at all once the input has ended.
    [[nodiscard]] static std::optional<std::string> read_waiting_input();

    bool open_ = true;
    std::string pending_;
};

// Lines to stdout and stderr. If nobody reads them, they are dropped and counted, and nothing waits.
class ConsoleOutput {
public:
    void print(std::FILE* stream, std::string line);
    [[nodiscard]] std::size_t take_dropped() { return writer_.unfinished() == 0 ? dropped_.exchange(0) : 0; }

private:
    std::atomic<std::size_t> dropped_ = 0;
    Worker writer_;
};

}  // namespace farplane::service
