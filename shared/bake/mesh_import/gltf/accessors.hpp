#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string_view>
#include <unordered_map>

#include "shared/bake/mesh_import/bytes.hpp"
#include "shared/bake/mesh_import/gltf/compression.hpp"
#include "shared/bake/mesh_import/gltf/document.hpp"

namespace farplane::bake::mesh_import::gltf {

// A list of scalars, vectors or matrices, of any type of number. Each is converted as it is read.
struct Accessor {
    using Element = std::array<double, 16>;  // The components that an element lacks are 0.

    std::size_t count = 0;
    std::size_t components = 1;
    Scalar type = Scalar::float32;
    bool normalised = false;  // Whole numbers stand for fractions.
    std::string_view bytes;   // With none, every element is 0.
    std::size_t stride = 0;
    std::unordered_map<std::size_t, std::string_view> sparse;  // elements that replace those in `bytes`

    // Throws BadInput for an index past the end.
    [[nodiscard]] Element operator[](std::size_t index) const;
};

// Checks each of a document's accessors once, when it is first asked for.
class Accessors {
public:
    explicit Accessors(Document& document) : document_(document) {}

    // Each is null where the file gives none. The last two also find what Draco has compressed.
    [[nodiscard]] const Accessor* find(const JsonValue& reference);
    [[nodiscard]] const Accessor* indices(const JsonValue& primitive);
    [[nodiscard]] const Accessor* attribute(const JsonValue& primitive, std::string_view name);

private:
    [[nodiscard]] Accessor read(const JsonValue& json);
    void read_sparse(const JsonValue& sparse, Accessor& accessor);
    [[nodiscard]] const DracoMesh* draco_mesh_of(const JsonValue& primitive);
    [[nodiscard]] const Accessor* over(const PackedElements& elements, bool normalised);

    Document& document_;
    std::map<const void*, Accessor> accessors_;
    std::map<const void*, DracoMesh> draco_meshes_;
    std::size_t sparse_elements_ = 0;
};

}  // namespace farplane::bake::mesh_import::gltf
