#include <cstdlib>
#include <string>

#include "shared/system/system_folders.hpp"
#include "shared/system/windows_api.hpp"

#include <knownfolders.h>
#include <shlobj.h>

namespace farplane::inline system {
namespace {

std::optional<std::filesystem::path> known_folder(const KNOWNFOLDERID& id) {
    wchar_t* found = nullptr;
    const HRESULT result = ::SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &found);
    const std::unique_ptr<wchar_t, decltype(&::CoTaskMemFree)> owner(found, ::CoTaskMemFree);
    if (result != S_OK) return std::nullopt;
    return found;
}

}  // namespace

// Those who set HOME on Windows, as Git's shell does, mean it.
std::optional<std::filesystem::path> home_folder() {
    if (const wchar_t* home = ::_wgetenv(L"HOME"); home && *home) return home;
    return known_folder(FOLDERID_Profile);
}

// Settings follow the user from one machine of a domain to the next. Replays and downloads are too large to.
std::optional<std::filesystem::path> usual_folder(UserFolder kind) {
    const std::optional<std::filesystem::path> top =
        known_folder(kind == UserFolder::config ? FOLDERID_RoamingAppData : FOLDERID_LocalAppData);
    if (!top) return std::nullopt;
    return kind == UserFolder::cache ? *top / "Farplane" / "cache" : *top / "Farplane";
}

std::filesystem::path running_program() {
    constexpr DWORD longest_path = 32'768;
    std::wstring name(longest_path, L'\0');
    name.resize(::GetModuleFileNameW(nullptr, name.data(), longest_path));
    return name;
}

}  // namespace farplane::inline system
