#pragma once

namespace farplane::inline system {

enum class Signal {
    stop,    // SIGINT or SIGTERM
    reload,  // SIGHUP
    drain,   // SIGUSR1
};

// From now on the signal is noted instead of ending the program.
void catch_signal(Signal signal);

// Whether it has come since the last call.
[[nodiscard]] bool take_signal(Signal signal);

// A closed pipe, a file size limit or reading the terminal from the background then fails the one call, instead of
// stopping the program.
void ignore_io_signals();

}  // namespace farplane::inline system
