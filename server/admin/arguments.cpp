#include "server/admin/arguments.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "shared/config/date_time.hpp"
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

bool starts_with_digit(std::string_view text) { return !text.empty() && text.front() >= '0' && text.front() <= '9'; }

// Whether the text starts with digits, and the first thing after them is this.
bool has_after_digits(std::string_view text, char separator) {
    return starts_with_digit(text) && text.find_first_not_of("0123456789") == text.find(separator) &&
           text.find(separator) != std::string_view::npos;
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
    if (!starts_with_digit(rest_)) return std::nullopt;
    const Duration length = config::parse_duration(next());
    if (length == Duration{}) throw BadInput("leave the time out to mean for ever");
    return length;
}

std::optional<std::chrono::sys_seconds> Arguments::date() {
    constexpr std::string_view until = "until ";
    const bool says_until = folded(rest_.substr(0, until.size())) == until;
    const std::string_view start = says_until ? rest_.substr(until.size()) : rest_;
    if (says_until ? !starts_with_digit(start) : !has_after_digits(start, '-')) return std::nullopt;

    rest_ = start;
    std::string text = next();
    if (has_after_digits(rest_, ':')) text += ' ' + next();
    return config::parse_date_time(text);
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
