#pragma once

#include <functional>

#include "shared/config/command_line.hpp"

namespace farplane {

// What the chosen subcommand does. Its callback sets this, and main() runs it once all flags are read.
using Command = std::function<ExitCode()>;

// Declares `farplane view` and `farplane render`. Only main.cpp includes this, as CLI11 is slow to compile.
inline void add_tool_commands(CLI::App& /*app*/, Command& /*command*/) {}

}  // namespace farplane
