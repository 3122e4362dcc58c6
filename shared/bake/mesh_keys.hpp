#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "shared/bake/mesh_file.hpp"
#include "shared/config/toml_value.hpp"
#include "shared/content/content_limits.hpp"

namespace farplane::bake {

// The keys beside a `mesh`. A key that is never asked for is reported as an unknown one.
struct MeshKeys {
    std::function<std::optional<config::TomlValue>(std::string_view key)> find;
};

// Throws BadInput.
[[nodiscard]] MeshFit read_mesh_keys(const MeshKeys& keys, const content::MeshLimits& limits);

}  // namespace farplane::bake
