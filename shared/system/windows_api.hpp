#pragma once

// Windows' own headers, for the files named *_windows. Winsock must come first.
#include <winsock2.h>

#include <windows.h>
#include <ws2tcpip.h>

#include <timeapi.h>

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

// Windows defines two everyday words as nothing. Its newer headers use only the capitalised forms.
#undef near
#undef far
#undef NEAR
#undef FAR
#define NEAR
#define FAR

namespace farplane::inline system {

// Between the UTF-8 of all our strings and the UTF-16 of Windows' calls.
[[nodiscard]] std::wstring to_utf16(std::string_view text);
[[nodiscard]] std::string from_utf16(std::wstring_view text);

// As the POSIX error that means the same, if there is one, so that callers and messages need not know the system.
[[nodiscard]] std::error_code from_windows_error(DWORD error);

// False for a service, or for a program that was started over SSH.
[[nodiscard]] bool has_desktop();

struct HandleCloser {
    void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

// Null for either of the two values by which Windows' calls say that they have failed.
[[nodiscard]] inline OwnedHandle own_handle(HANDLE handle) {
    return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

}  // namespace farplane::inline system
