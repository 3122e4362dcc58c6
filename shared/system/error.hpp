#pragma once

#include <functional>
#include <stdexcept>
#include <string_view>

namespace farplane::inline system {

enum class ExitCode { done = 0, failed = 1, bad_input = 2, threshold_crossed = 99 };

// Each message is one line that names the thing, the cause and, where there is one, the cure.

// Something outside the user's input went wrong: a port in use, a full disk, an absent server.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A flag or a file is wrong.
struct BadInput : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Runs a program's body, and turns an exception into one line on stderr and its exit code.
[[nodiscard]] int run_program(std::string_view name, const std::function<ExitCode()>& body);

}  // namespace farplane::inline system
