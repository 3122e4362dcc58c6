#include <fcntl.h>
#include <io.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <thread>

#include "shared/system/file_calls.hpp"
#include "shared/system/windows_api.hpp"

#include <aclapi.h>
#include <sddl.h>

namespace farplane::inline system {
namespace {

namespace fs = std::filesystem;

// As on other systems, an open file keeps nobody from reading, writing or deleting it.
constexpr DWORD share_with_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

[[noreturn]] void throw_windows_error(DWORD error = ::GetLastError()) {
    throw std::system_error(from_windows_error(error));
}

HANDLE handle_of(const File& file) { return reinterpret_cast<HANDLE>(::_get_osfhandle(::_fileno(file.get()))); }

File file_from(HANDLE handle, const char* stream_mode) {
    if (handle == INVALID_HANDLE_VALUE) throw_windows_error();
    File file(::_fdopen(::_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY), stream_mode));
    if (!file) throw std::system_error(std::make_error_code(std::errc::too_many_files_open));
    return file;
}

HANDLE open_handle(const fs::path& path, DWORD access, DWORD disposition, DWORD flags = 0) {
    return ::CreateFileW(path.c_str(), access, share_with_all, nullptr, disposition, flags, nullptr);
}

// Windows only says that access is denied.
void refuse_folder(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
}

// A virus scanner or an indexer opens each new file for a moment, and another process may be reading or replacing this
// one. Until it has finished, the call fails.
bool retry_while_in_use(const auto& call) {
    constexpr int most_tries = 50;
    constexpr std::chrono::milliseconds pause{10};
    for (int tries = 1; !call(); ++tries) {
        const DWORD error = ::GetLastError();
        if (tries == most_tries || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED)) return false;
        std::this_thread::sleep_for(pause);
    }
    return true;
}

struct LocalFreer {
    void operator()(void* memory) const { ::LocalFree(memory); }
};

// Who may do what with a file. A file that is given none takes its folder's.
using Permissions = std::unique_ptr<void, LocalFreer>;

Permissions permissions_for_this_user() {
    alignas(TOKEN_USER) std::array<std::byte, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    HANDLE token = nullptr;
    if (!::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &token)) throw_windows_error();
    const OwnedHandle token_owner(token);
    DWORD size = 0;
    wchar_t* user_id = nullptr;
    if (!::GetTokenInformation(token, TokenUser, user.data(), user.size(), &size) ||
        !::ConvertSidToStringSidW(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &user_id)) {
        throw_windows_error();
    }
    const std::unique_ptr<wchar_t, LocalFreer> user_id_owner(user_id);

    // Nothing from the folder, and full access for this user and for the system.
    const std::wstring rules = L"D:P(A;;FA;;;" + std::wstring(user_id) + L")(A;;FA;;;SY)";
    void* permissions = nullptr;
    if (!::ConvertStringSecurityDescriptorToSecurityDescriptorW(rules.c_str(), SDDL_REVISION_1, &permissions,
                                                                nullptr)) {
        throw_windows_error();
    }
    return Permissions(permissions);
}

// Null unless the file exists, and has been told not to take its folder's.
Permissions own_permissions_of(const fs::path& file) {
    void* found = nullptr;
    if (file.empty() || ::GetNamedSecurityInfoW(file.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr,
                                                nullptr, nullptr, nullptr, &found) != ERROR_SUCCESS) {
        return nullptr;
    }
    Permissions permissions(found);
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    DWORD revision = 0;
    ::GetSecurityDescriptorControl(found, &control, &revision);
    if ((control & SE_DACL_PROTECTED) == 0) permissions.reset();
    return permissions;
}

bool move_file(const fs::path& from, const fs::path& to, DWORD flags) {
    return retry_while_in_use([&] { return ::MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH); });
}

// Windows' locks keep everyone from the bytes that they cover, so this covers one that no file reaches.
bool lock_last_byte(const File& file, DWORD flags) {
    OVERLAPPED place{};
    place.OffsetHigh = MAXLONG;
    return ::LockFileEx(handle_of(file), flags | LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place) != 0;
}

std::FILE* standard_stream_named(const fs::path& path) {
    if (path == "/dev/stdout") return stdout;
    return path == "/dev/stderr" ? stderr : nullptr;
}

}  // namespace

File open_to_read(const fs::path& path) {
    refuse_folder(path);
    HANDLE handle = INVALID_HANDLE_VALUE;
    retry_while_in_use([&] {
        handle = open_handle(path, GENERIC_READ, OPEN_EXISTING);
        return handle != INVALID_HANDLE_VALUE;
    });
    return file_from(handle, "rb");
}

File open_new_file(const fs::path& path, Readers readers, const fs::path& in_place_of) {
    const Permissions permissions =
        readers == Readers::owner ? permissions_for_this_user() : own_permissions_of(in_place_of);
    SECURITY_ATTRIBUTES attributes{.nLength = sizeof attributes, .lpSecurityDescriptor = permissions.get()};
    return file_from(::CreateFileW(path.c_str(), GENERIC_WRITE, share_with_all, &attributes, CREATE_NEW, 0, nullptr),
                     "wb");
}

void make_private(const fs::path& path) {
    ::SetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION,
                       permissions_for_this_user().get());
}

// In full, the name of a device such as NUL, or of a pipe, begins with two backslashes and a dot.
bool is_stream(const fs::path& path) {
    std::array<wchar_t, MAX_PATH> full{};
    ::GetFullPathNameW(path.c_str(), full.size(), full.data(), nullptr);
    return standard_stream_named(path) != nullptr || std::wstring_view(full.data()).starts_with(LR"(\\.\)");
}

File open_stream(const fs::path& path) {
    std::FILE* standard = standard_stream_named(path);
    if (!standard) return file_from(open_handle(path, GENERIC_WRITE, OPEN_EXISTING), "wb");
    File copy(::_fdopen(::_dup(::_fileno(standard)), "wb"));
    if (!copy) throw std::system_error(std::make_error_code(std::errc::bad_file_descriptor));
    return copy;
}

void sync_to_disk(const File& file) {
    if (!::FlushFileBuffers(handle_of(file))) throw_windows_error();
}

void rename_over(const fs::path& from, const fs::path& to) {
    refuse_folder(to);
    if (!move_file(from, to, MOVEFILE_REPLACE_EXISTING)) throw_windows_error();
}

bool rename_unless_taken(const fs::path& from, const fs::path& to) {
    if (move_file(from, to, 0)) return true;
    const std::error_code error = from_windows_error(::GetLastError());
    if (error != std::errc::file_exists) throw std::system_error(error);
    return false;
}

File open_to_lock(const fs::path& path) {
    refuse_folder(path);
    return file_from(open_handle(path, GENERIC_READ, OPEN_ALWAYS), "rb");
}

bool try_to_lock(const File& file) {
    if (lock_last_byte(file, LOCKFILE_FAIL_IMMEDIATELY)) return true;
    if (::GetLastError() != ERROR_LOCK_VIOLATION) throw_windows_error();
    return false;
}

void wait_to_lock(const File& file) {
    if (!lock_last_byte(file, 0)) throw_windows_error();
}

std::error_code why_cannot_write_in(const fs::path& folder) {
    // That flag is how a folder is opened.
    if (own_handle(open_handle(folder, FILE_ADD_FILE, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS))) return {};
    return from_windows_error(::GetLastError());
}

}  // namespace farplane::inline system
