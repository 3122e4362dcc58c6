#pragma once

#include <array>
#include <chrono>
#include <ctime>
#include <string>

namespace farplane::ui {

// In the player's time zone, by a pattern of strftime's.
[[nodiscard]] inline std::string local_time(std::chrono::sys_seconds moment, const char* pattern) {
    const std::time_t seconds = moment.time_since_epoch().count();
    const std::tm* parts = std::localtime(&seconds);
    std::array<char, 64> text{};
    return {text.data(), parts ? std::strftime(text.data(), text.size(), pattern, parts) : 0};
}

// The present moment, for the name of a file.
[[nodiscard]] inline std::string time_stamp() {
    return local_time(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()), "%Y-%m-%d-%H%M%S");
}

}  // namespace farplane::ui
