#include "shared/system/signals.hpp"
#include "shared/system/windows_api.hpp"

namespace farplane::inline system {
namespace {

// Windows calls this on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
    // A service hears of every user who logs off, and outlives them.
    if (event == CTRL_LOGOFF_EVENT) return TRUE;
    raise_signal(Signal::stop);
    // When the console closes, Windows ends the process as soon as this returns, or else after five seconds. So it
    // never returns, and the main thread has that long to finish.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) ::Sleep(INFINITE);
    return TRUE;
}

}  // namespace

// Windows has nothing that stands for the other signals.
void catch_signal(Signal signal) {
    if (signal == Signal::stop) ::SetConsoleCtrlHandler(on_console_event, TRUE);
}

// On Windows those calls only fail in any case.
void ignore_io_signals() {}

}  // namespace farplane::inline system
