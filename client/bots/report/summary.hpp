#pragma once

#include <string>
#include <vector>

#include "client/bots/report/report.hpp"

namespace farplane::bots {

// The first row is the heading, and the first column names each row.
using Table = std::vector<std::vector<std::string>>;

struct Finding {
    enum class Tone : std::uint8_t { good, bad, neutral };

    Tone tone{};
    std::string text;
};

// What the terminal and the page both show of a report, as plain text.
struct Summary {
    std::string title;
    std::string subtitle;
    std::vector<Table> tables;
    std::vector<Finding> findings;
};

// Rounded to whole seconds, as in "1m30s".
[[nodiscard]] std::string in_seconds(Duration duration);

[[nodiscard]] Summary summarise(const Report& report);

// What each group does, and on what link.
[[nodiscard]] Table group_plan_table(const Report& report);

// Such as "Pit (game.example.org:32000)" or "3 servers".
[[nodiscard]] std::string servers_text(const Report& report);

// Its scenario, its length and when it began.
[[nodiscard]] std::string run_text(const Report& report);

[[nodiscard]] std::string summary_text(const Summary& summary);

// One line about the last moment of a run.
[[nodiscard]] std::string progress_text(Duration elapsed, std::size_t playing, std::size_t wanted, const Period& latest,
                                        const Counts& so_far);

}  // namespace farplane::bots
