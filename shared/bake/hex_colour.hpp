#pragma once

#include <string>

#include "shared/config/toml_value.hpp"
#include "shared/mesh/ramp.hpp"

// Data files write a colour as in "#ff8000".

namespace farplane::bake {

// Throws BadInput.
[[nodiscard]] mesh::Rgb parse_colour(const config::TomlValue& value);

[[nodiscard]] std::string hex_of(mesh::Rgb colour);

}  // namespace farplane::bake
