#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "shared/bake/mesh_import/bytes.hpp"
#include "shared/bake/mesh_import/gltf/json_value.hpp"

// The two ways in which glTF compresses geometry. Both throw BadInput.

namespace farplane::bake::mesh_import::gltf {

// `settings` is a bufferView's EXT_meshopt_compression.
[[nodiscard]] std::string decode_meshopt(const JsonValue& settings, std::string_view compressed);

inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

// Whether this build has the Draco library.
[[nodiscard]] bool has_draco();

// Elements with no gaps between them.
struct PackedElements {
    Scalar type = Scalar::uint32;
    std::size_t components = 1;
    std::string bytes;
};

struct DracoMesh {
    PackedElements indices;
    std::map<std::size_t, PackedElements> attributes;  // by the ids that the primitive's extension gives
};

[[nodiscard]] DracoMesh decode_draco(std::string_view compressed);

}  // namespace farplane::bake::mesh_import::gltf
