#pragma once

#include <filesystem>
#include <string_view>

namespace farplane::config {

// Parsers, and the trees that they build, recurse once for each level, so deep text would overflow the stack. These
// checks run first. Each is one pass over the text, and leaves every other fault for the parser to report.
inline constexpr int max_nesting_depth = 64;

// Each array or object is a level. Throws BadInput, whose message can follow a file's name: "is nested more than...".
void check_json_nesting(std::string_view json);

// Each key or array on the way to a value is a level: under `[a.b]`, the 1 in `c.d = [{e = 1}]` is six deep.
// Throws BadInput, naming the file and the line.
void check_toml_nesting(std::string_view toml, const std::filesystem::path& file);

}  // namespace farplane::config
