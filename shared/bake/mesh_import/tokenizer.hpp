#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/bake/mesh_import/double_vec3.hpp"

namespace farplane::bake::mesh_import {

// Splits a text file into tokens at white space. A comment runs from its character to the end of the line. Errors are
// BadInput, and name the line.
class Tokenizer {
public:
    enum class Lines : std::uint8_t {
        free,        // A line break is white space.
        statements,  // Only next_statement() passes one, unless a backslash comes just before it.
    };

    Tokenizer(std::string_view text, char comment, Lines lines = Lines::free)
        : rest_(text), comment_(comment), lines_(lines) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] bool more_on_line();

    // Stops at the start of the next line.
    void skip_line();

    // Empty at the end of the text, or of a statement.
    std::string_view next();
    [[nodiscard]] std::string_view peek() const { return Tokenizer(*this).next(); }

    // The first token of the next line that has one. Empty at the end of the text.
    std::string_view next_statement();

    // For names, which may hold spaces and the comment's character.
    std::string_view rest_of_line();

    double number(std::string_view what);
    std::uint32_t count(std::string_view what);
    DoubleVec3 point();

    [[noreturn]] void fail(std::string_view token, std::string_view what) const;

private:
    [[nodiscard]] bool ends_line(char c) const { return c == '\n' || c == '\r' || c == comment_; }
    [[nodiscard]] bool is_at_continuation() const;

    std::string_view rest_;
    char comment_;
    Lines lines_;
    bool in_statement_ = false;
    int line_ = 1;
};

// The whole token must be the number. A fraction may have a decimal comma, as some exporters write in some countries.
[[nodiscard]] std::optional<double> parse_number(std::string_view token);
[[nodiscard]] std::optional<std::int64_t> parse_whole(std::string_view token);

}  // namespace farplane::bake::mesh_import
