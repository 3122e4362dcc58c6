#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

// What tests ask of the system, which each system does in its own way.
namespace farplane {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

void set_variable(const std::string& name, const std::string& value);

// Whether no other user may read it, apart from the system's own.
[[nodiscard]] bool is_private(const std::filesystem::path& file);

// No file can grow past this many bytes while it lives. Windows has no such limit, so there it throws.
class FullDisk {
public:
    explicit FullDisk(std::uint64_t bytes);
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk();

private:
    std::uint64_t limit_before_ = 0;
};

}  // namespace farplane
