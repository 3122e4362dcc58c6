#include <fcntl.h>
#include <io.h>

#include <system_error>

#include "shared/system/child_process.hpp"
#include "shared/system/windows_api.hpp"

namespace farplane::inline system {
namespace {

// Windows passes a program one string, which its C library splits. A backslash is special only before a quote.
std::string quoted_argument(const std::string& word) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char character : word) {
        if (character == '"') text.append(backslashes + 1, '\\');
        backslashes = character == '\\' ? backslashes + 1 : 0;
        text += character;
    }
    return text.append(backslashes, '\\') + '"';
}

OwnedHandle inheritable_copy(HANDLE handle) {
    HANDLE copy = nullptr;
    ::DuplicateHandle(::GetCurrentProcess(), handle, ::GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return own_handle(copy);
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> words) {
    std::wstring command_line;
    for (const std::string& word : words) command_line += to_utf16(quoted_argument(word) + ' ');

    constexpr DWORD pipe_bytes = 1 << 20;
    HANDLE reading_end = nullptr;
    HANDLE writing_end = nullptr;
    if (!::CreatePipe(&reading_end, &writing_end, nullptr, pipe_bytes)) {
        throw std::system_error(from_windows_error(::GetLastError()));
    }
    input_.reset(::_fdopen(::_open_osfhandle(reinterpret_cast<std::intptr_t>(writing_end), _O_BINARY), "wb"));
    const OwnedHandle its_input = inheritable_copy(own_handle(reading_end).get());
    const OwnedHandle its_output = inheritable_copy(reinterpret_cast<HANDLE>(::_get_osfhandle(::_fileno(stderr))));

    STARTUPINFOW streams{.cb = sizeof streams,
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = its_input.get(),
                         .hStdOutput = its_output.get(),
                         .hStdError = its_output.get()};
    const bool has_console = ::GetConsoleOutputCP() != 0;
    PROCESS_INFORMATION started{};
    if (!::CreateProcessW(nullptr, command_line.data(), nullptr, nullptr, TRUE, has_console ? 0 : CREATE_NO_WINDOW,
                          nullptr, nullptr, &streams, &started)) {
        throw std::system_error(from_windows_error(::GetLastError()));
    }
    ::CloseHandle(started.hThread);
    process_ = reinterpret_cast<std::intptr_t>(started.hProcess);
}

bool ChildProcess::wait_for_success() const {
    const OwnedHandle process(reinterpret_cast<HANDLE>(process_));
    ::WaitForSingleObject(process.get(), INFINITE);
    DWORD code = 0;
    return ::GetExitCodeProcess(process.get(), &code) && code == 0;
}

}  // namespace farplane::inline system
