#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/system/clock.hpp"

namespace farplane {

// A command line, taken a word at a time. Double quotes make one word of several.
class Arguments {
public:
    // What `next` and `finish` throw when the line does not fit its command.
    struct UsageError {};

    // The line is clean text, and outlives this.
    explicit Arguments(std::string_view line) : rest_(line) {}

    [[nodiscard]] bool empty() const { return rest_.empty(); }
    [[nodiscard]] std::string_view peek() const { return rest_; }
    std::string next();
    void finish() const;

    // All that is left, without any quotes around the whole.
    std::string rest();

    // The next word if it starts with a digit. Throws BadInput if that is not a length of time.
    std::optional<Duration> duration();

private:
    std::string_view rest_;
};

}  // namespace farplane
