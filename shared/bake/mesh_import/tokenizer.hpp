#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string_view>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake::mesh_import {

// Splits a text file into tokens at white space. A comment runs from its character to the end of the line.
class Tokenizer {
public:
    Tokenizer(std::string_view text, char comment) : rest_(text), comment_(comment) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }

    [[nodiscard]] bool more_on_line() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        return !rest_.empty() && !ends_line(rest_.front());
    }

    // Stops at the start of the next line.
    void skip_line() {
        rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
        if (rest_.starts_with('\r')) rest_.remove_prefix(1);
        if (rest_.starts_with('\n')) rest_.remove_prefix(1);
        ++line_;
    }

    // Empty at the end of the text.
    std::string_view next() {
        while (!more_on_line() && !rest_.empty()) skip_line();
        const auto* const end =
            std::ranges::find_if(rest_, [this](char c) { return c == ' ' || c == '\t' || ends_line(c); });
        const std::string_view token(rest_.begin(), end);
        rest_.remove_prefix(token.size());
        return token;
    }

    template <typename Number>
    Number number(std::string_view what) {
        const std::string_view token = next();
        if (token.empty()) throw BadInput(fmt::format("is cut short: it ends where {} should be", what));
        Number value{};
        const std::string_view digits = token.starts_with('+') ? token.substr(1) : token;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
        if (error != std::errc() || end != token.end()) fail(token, what);
        return value;
    }

    [[noreturn]] void fail(std::string_view token, std::string_view what) const {
        constexpr std::size_t max_shown_bytes = 24;
        throw BadInput(fmt::format("line {} has \"{}\" where {} should be", line_,
                                   printable(token.substr(0, max_shown_bytes)), what));
    }

private:
    [[nodiscard]] bool ends_line(char c) const { return c == '\n' || c == '\r' || c == comment_; }

    std::string_view rest_;
    char comment_;
    int line_ = 1;
};

}  // namespace farplane::bake::mesh_import
