#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string_view>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::mesh_import {

// The words of a text file, between white space and comments.
class Words {
public:
    Words(std::string_view text, char comment) : rest_(text), comment_(comment) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }

    [[nodiscard]] bool more_on_line() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
        return !rest_.empty() && !ends_line(rest_.front());
    }

    // Stops at the start of the next line.
    void skip_line() {
        rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
        ++line_;
    }

    // Empty at the end of the text.
    std::string_view next() {
        while (!more_on_line() && !rest_.empty()) skip_line();
        const auto* const end =
            std::ranges::find_if(rest_, [this](char c) { return c == ' ' || c == '\t' || ends_line(c); });
        const std::string_view word(rest_.begin(), end);
        rest_.remove_prefix(word.size());
        return word;
    }

    template <typename Number>
    Number number(std::string_view what) {
        const std::string_view word = next();
        if (word.empty()) throw BadInput(fmt::format("is cut short: it ends where {} should be", what));
        Number value{};
        const auto [end, error] = std::from_chars(word.begin() + word.starts_with('+'), word.end(), value);
        if (error != std::errc() || end != word.end()) fail(word, what);
        return value;
    }

    [[noreturn]] void fail(std::string_view word, std::string_view what) const {
        throw BadInput(
            fmt::format("line {} has \"{}\" where {} should be", line_, printable(word.substr(0, 24)), what));
    }

private:
    [[nodiscard]] bool ends_line(char c) const { return c == '\n' || c == '\r' || c == comment_; }

    std::string_view rest_;
    char comment_;
    int line_ = 1;
};

}  // namespace farplane::mesh_import
