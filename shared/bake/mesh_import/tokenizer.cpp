#include "shared/bake/mesh_import/tokenizer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake::mesh_import {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view line_breaks = "\r\n";

template <typename Number>
std::optional<Number> parse_exactly(std::string_view token) {
    if (token.starts_with('+')) token.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    return error == std::errc() && end == token.data() + token.size() ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<double> parse_number(std::string_view token) {
    if (token.find(',') == std::string_view::npos) return parse_exactly<double>(token);
    std::string with_point(token);
    std::ranges::replace(with_point, ',', '.');
    return parse_exactly<double>(with_point);
}

std::optional<std::int64_t> parse_whole(std::string_view token) { return parse_exactly<std::int64_t>(token); }

bool Tokenizer::is_at_continuation() const {
    if (lines_ != Lines::statements || !rest_.starts_with('\\')) return false;
    const std::size_t after = rest_.find_first_not_of(blanks, 1);
    return after == std::string_view::npos || ends_line(rest_[after]);
}

bool Tokenizer::more_on_line() {
    while (true) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
        if (!is_at_continuation()) return !rest_.empty() && !ends_line(rest_.front());
        skip_line();
    }
}

void Tokenizer::skip_line() {
    rest_.remove_prefix(std::min(rest_.find_first_of(line_breaks), rest_.size()));
    if (rest_.starts_with('\r')) rest_.remove_prefix(1);
    if (rest_.starts_with('\n')) rest_.remove_prefix(1);
    ++line_;
}

std::string_view Tokenizer::next() {
    while (!more_on_line() && !rest_.empty() && lines_ == Lines::free) skip_line();
    const std::string_view start = rest_;
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    while (!rest_.empty() && !is_blank(rest_.front()) && !ends_line(rest_.front()) && !is_at_continuation()) {
        rest_.remove_prefix(1);
    }
    return start.substr(0, start.size() - rest_.size());
}

std::string_view Tokenizer::next_statement() {
    if (std::exchange(in_statement_, true)) skip_line();
    while (!more_on_line() && !rest_.empty()) skip_line();
    return next();
}

std::string_view Tokenizer::rest_of_line() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
    const std::string_view line = rest_.substr(0, rest_.find_first_of(line_breaks));
    rest_.remove_prefix(line.size());
    return line.substr(0, line.find_last_not_of(blanks) + 1);
}

double Tokenizer::number(std::string_view what) {
    const std::string_view token = next();
    const std::optional<double> value = parse_number(token);
    if (!value) fail(token, what);
    return *value;
}

std::uint32_t Tokenizer::count(std::string_view what) {
    const std::string_view token = next();
    const std::optional<std::uint32_t> value = parse_exactly<std::uint32_t>(token);
    if (!value) fail(token, what);
    return *value;
}

DoubleVec3 Tokenizer::point() { return {number("a coordinate"), number("a coordinate"), number("a coordinate")}; }

void Tokenizer::fail(std::string_view token, std::string_view what) const {
    constexpr std::size_t max_shown_bytes = 24;
    if (token.empty() && rest_.empty()) throw BadInput(fmt::format("is cut short: it ends where {} should be", what));
    if (token.empty()) throw BadInput(fmt::format("line {} ends where {} should be", line_, what));
    throw BadInput(
        fmt::format("line {} has \"{}\" where {} should be", line_, printable(token.substr(0, max_shown_bytes)), what));
}

}  // namespace farplane::bake::mesh_import
