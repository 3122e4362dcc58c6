#include <cstdlib>
#include <stdexcept>

#include "shared/system/windows_api.hpp"
#include "tests/support/platform.hpp"

#include <aclapi.h>

namespace farplane {

void set_variable(const std::string& name, const std::string& value) {
    ::_wputenv(to_utf16(name + '=' + value).c_str());
}

bool is_private(const std::filesystem::path& file) {
    ACL* rules = nullptr;
    void* permissions = nullptr;
    ::GetNamedSecurityInfoW(file.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, &rules, nullptr,
                            &permissions);
    const std::unique_ptr<void, decltype(&::LocalFree)> owner(permissions, ::LocalFree);
    constexpr int owner_and_system = 2;
    return rules != nullptr && rules->AceCount == owner_and_system;
}

FullDisk::FullDisk(std::uint64_t /*bytes*/) { throw std::logic_error("Windows cannot limit the size of files"); }

FullDisk::~FullDisk() = default;

}  // namespace farplane
