#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <cstdlib>
#include <initializer_list>

#include "shared/system/process.hpp"
#include "shared/system/windows_api.hpp"

namespace farplane::inline system {
namespace {

HANDLE handle_of_stream(std::FILE* stream) {
    const int descriptor = ::_fileno(stream);
    return descriptor < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor));
}

bool leads_somewhere(std::FILE* stream) {
    // The C library's handle for a stream that the program was not given. It is also Windows' name for this thread.
    const auto no_handle = reinterpret_cast<HANDLE>(-2);
    const HANDLE handle = handle_of_stream(stream);
    return handle != INVALID_HANDLE_VALUE && handle != no_handle && ::GetFileType(handle) != FILE_TYPE_UNKNOWN;
}

// What was so before the streams were opened, and cannot be asked afterwards.
bool started_without_stderr = false;
UINT first_code_page = 0;

// A stream that has been sent to a file or a pipe stays so.
void open_standard_streams() {
    const bool has_stdout = leads_somewhere(stdout);
    const bool has_stderr = leads_somewhere(stderr);
    const bool has_console = ::GetConsoleOutputCP() != 0 || ::AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    started_without_stderr = !has_stderr && !has_console;
    const char* device = has_console ? "CONOUT$" : "NUL";
    // The console's mode can only be set through a handle that may read it.
    if (!has_stdout) std::freopen(device, "w+", stdout);
    if (!has_stderr) std::freopen(device, "w+", stderr);
    std::setvbuf(stderr, nullptr, _IONBF, 0);
}

void prepare_output() {
    for (std::FILE* stream : {stdout, stderr}) {
        ::_setmode(::_fileno(stream), _O_BINARY);
        if (DWORD mode = 0; ::GetConsoleMode(handle_of_stream(stream), &mode)) {
            ::SetConsoleMode(handle_of_stream(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    // The console outlives the program.
    first_code_page = ::GetConsoleOutputCP();
    if (first_code_page == 0 || !::SetConsoleOutputCP(CP_UTF8)) return;
    std::atexit([] {
        std::fflush(nullptr);
        ::SetConsoleOutputCP(first_code_page);
    });
}

// The usual timer has steps of 15.6 ms, which is nearly a tick.
void ask_for_fine_timer() {
    ::timeBeginPeriod(1);

    // Windows 11 goes back to those steps while a program's window is hidden, unless told not to. Older headers lack
    // these names.
    struct PowerThrottling {
        ULONG version = 1;
        ULONG chosen_by_program = 4;  // PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION
        ULONG turned_on = 0;
    } throttling;
    ::SetProcessInformation(::GetCurrentProcess(), ProcessPowerThrottling, &throttling, sizeof throttling);
}

bool console_closes_with_program() {
    DWORD first_process = 0;
    return is_terminal(stderr) && ::GetConsoleProcessList(&first_process, 1) == 1 &&
           ::IsWindowVisible(::GetConsoleWindow());
}

}  // namespace

void prepare_process() {
    open_standard_streams();
    prepare_output();
    ask_for_fine_timer();
}

void report_fatal_error(std::string_view program, std::string_view reason) {
    std::fputs(fmt::format("{}: {}\n", program, reason).c_str(), stderr);
    // A service has no desktop, and would wait for ever for the dialog to be closed.
    if (has_desktop() && (started_without_stderr || console_closes_with_program())) {
        ::MessageBoxW(nullptr, to_utf16(reason).c_str(), to_utf16(program).c_str(), MB_ICONERROR | MB_SETFOREGROUND);
    }
}

// _isatty would count NUL as one.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return ::GetConsoleMode(handle_of_stream(stream), &mode) != 0;
}

SilencedStderr::SilencedStderr() : saved_(::_dup(::_fileno(stderr))) {
    const int nowhere = ::_open("NUL", _O_WRONLY);
    ::_dup2(nowhere, ::_fileno(stderr));
    ::_close(nowhere);
}

SilencedStderr::~SilencedStderr() {
    ::_dup2(saved_, ::_fileno(stderr));
    ::_close(saved_);
}

}  // namespace farplane::inline system
