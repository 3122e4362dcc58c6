#pragma once

namespace farplane::inline system {

enum class Signal {
    stop,    // SIGINT or SIGTERM. On Windows: Ctrl-C, Ctrl-Break, or the closing of the console.
    reload,  // SIGHUP
    drain,   // SIGUSR1
};

// From now on the signal is noted instead of ending the program.
void catch_signal(Signal signal);

// Notes it as if it had come. Safe on any thread, and in a signal handler.
void raise_signal(Signal signal);

// Whether it has come since the last call.
[[nodiscard]] bool take_signal(Signal signal);

// A closed pipe, a file size limit or reading the terminal from the background then fails the one call, instead of
// stopping the program.
void ignore_io_signals();

}  // namespace farplane::inline system
