#include "server/admin/arguments.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "shared/config/quantity.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::admin {
namespace {

// These are times only after a number, and the rest are on their own too.
constexpr std::array<std::string_view, 13> short_units = {"ms", "s", "sec", "m",  "min", "h", "hr",
                                                          "d",  "w", "wk",  "mo", "y",   "yr"};
constexpr std::array<std::string_view, 7> long_units = {"second", "minute", "hour", "day", "week", "month", "year"};

bool is_among(std::string_view word, std::span<const std::string_view> units) {
    const std::string_view singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    return std::ranges::count(units, word) > 0 || std::ranges::count(units, singular) > 0;
}

}  // namespace

std::string Arguments::next() {
    if (empty()) throw UsageError{};
    const bool quoted = next_is_quoted();
    if (quoted) rest_.remove_prefix(1);
    const std::size_t end = rest_.find(quoted ? '"' : ' ');
    if (quoted && end == std::string_view::npos) throw BadInput("a quote is not closed");
    std::string word(rest_.substr(0, end));
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    if (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return word;
}

void Arguments::finish() const {
    if (!empty()) throw UsageError{};
}

std::string Arguments::rest() {
    if (rest_.starts_with('"') && rest_.find('"', 1) == rest_.size() - 1) return next();
    return std::string(std::exchange(rest_, {}));
}

bool Arguments::flag(std::string_view word) {
    if (empty()) return false;
    if (folded(rest()) != word) throw UsageError{};
    return true;
}

std::optional<Duration> Arguments::duration() {
    if (empty() || rest_.front() < '0' || rest_.front() > '9') return std::nullopt;
    const Duration length = config::parse_duration(next());
    if (length == Duration{}) throw BadInput("leave the time out to mean for ever");
    return length;
}

bool resembles_duration(std::string_view word) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::string_view punctuation = "()[],.;:!+-";
    std::string text = folded(word);
    std::erase_if(text, [&](char letter) { return punctuation.find(letter) != std::string_view::npos; });
    if (text.find_first_of(digits) != 0) return is_among(text, long_units);

    const std::string unit = text.substr(text.find_last_of(digits) + 1);
    return unit.empty() || is_among(unit, short_units) || is_among(unit, long_units);
}

}  // namespace farplane::admin
