#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "shared/system/clock.hpp"

namespace farplane::admin {

// The words of a command, taken one at a time. Double quotes make one word of several.
class Arguments {
public:
    // Thrown when there are too few words or too many. The reply is then the command's usage.
    struct UsageError {};

    // The line is clean text, and outlives this.
    explicit Arguments(std::string_view line) : rest_(line) {}

    [[nodiscard]] bool empty() const { return rest_.empty(); }
    [[nodiscard]] std::string_view peek() const { return rest_; }
    [[nodiscard]] bool next_is_quoted() const { return rest_.starts_with('"'); }

    // Throws BadInput for a quote that is never closed.
    std::string next();
    void finish() const;

    // All that is left, without any quotes around the whole.
    std::string rest();

    // Whether all that is left is this word. Anything else that is left is a UsageError.
    bool flag(std::string_view word);

    // The next word if it starts with a digit. Throws BadInput if that is not a length of time.
    std::optional<Duration> duration();

    // What comes next if it starts with a year, with or without "until" before it. Throws BadInput if that is no date.
    std::optional<std::chrono::sys_seconds> date();

private:
    std::string_view rest_;
};

// Whether a person may have meant the word as a length of time, however it is spelt: "1h", "2weeks", "day" or "30".
[[nodiscard]] bool resembles_duration(std::string_view word);

}  // namespace farplane::admin
