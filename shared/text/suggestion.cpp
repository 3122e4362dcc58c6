#include "shared/text/suggestion.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "shared/text/clean_text.hpp"

namespace farplane::inline text {
namespace {

// Levenshtein's distance, keeping one row of its table.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char c : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t by_deleting = row[i] + 1;
            const std::size_t by_inserting = row[i - 1] + 1;
            const std::size_t by_replacing = diagonal + (c == b[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({by_deleting, by_inserting, by_replacing});
        }
    }
    return row.back();
}

}  // namespace

bool is_misspelling(std::string_view word, std::string_view intended) {
    constexpr std::size_t letters_per_extra_typo = 4;
    return edit_distance(folded(word), folded(intended)) <= 1 + intended.size() / letters_per_extra_typo;
}

std::string suggestion(std::string_view word, std::span<const std::string> choices) {
    if (choices.empty()) return {};
    const std::string typed = folded(word);
    const auto distance = [&](const std::string& choice) { return edit_distance(typed, folded(choice)); };
    const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
    if (is_misspelling(word, nearest)) return " (did you mean \"" + nearest + "\"?)";

    std::string list;
    for (const std::string& choice : choices) list += (list.empty() ? "" : ", ") + choice;
    return " (choose from " + list + ")";
}

std::string suggestion(std::string_view word, std::span<const std::string_view> choices) {
    return suggestion(word, std::vector<std::string>(choices.begin(), choices.end()));
}

}  // namespace farplane::inline text
