#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/system/clock.hpp"

namespace farplane::ui {

// The program's own short messages: at the foot of a menu, or in a match among the HUD's.
// Each shows for long enough to read it.
class Notices {
public:
    static constexpr std::size_t max_warnings_shown = 3;

    // An answer to what the player has just done. It replaces the last one.
    void notify(std::string_view text);

    // A problem that the game carries on through, such as a file that cannot be saved. No notify() hides it.
    void warn(std::string_view text);

    void advance(Duration elapsed);

    // The warnings, oldest first, and then the answer.
    [[nodiscard]] std::vector<std::string> showing() const;

    // For the program to print. A warning that is repeated while it still shows counts once.
    [[nodiscard]] std::vector<std::string> take_new_warnings() { return std::exchange(new_warnings_, {}); }

private:
    struct Notice {
        std::string text;
        Time ends;
    };

    [[nodiscard]] Notice starting_now(std::string_view text) const;

    Time now_;
    std::optional<Notice> answer_;
    std::vector<Notice> warnings_;
    std::vector<std::string> new_warnings_;
};

}  // namespace farplane::ui
