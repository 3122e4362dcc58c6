#include "shared/bake/mesh_import/gltf/accessors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "shared/bake/mesh_import/raw_mesh.hpp"
#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import::gltf {
namespace {

// The codes are OpenGL's, which count up in the order of Scalar.
Scalar scalar_of(const JsonValue& component_type) {
    constexpr std::size_t code_of_int8 = 5120;
    const std::size_t code = component_type.whole();
    if (code < code_of_int8 || code - code_of_int8 > static_cast<std::size_t>(Scalar::float32)) {
        component_type.fail(fmt::format("is {}, which is no type of number", code));
    }
    return static_cast<Scalar>(code - code_of_int8);
}

std::size_t components_of(const JsonValue& type) {
    const std::string_view name = type.text_or("");
    if (name == "SCALAR") return 1;
    if (name == "VEC2") return 2;
    if (name == "VEC3") return 3;
    if (name == "VEC4") return 4;
    if (name == "MAT4") return 16;
    type.fail(fmt::format("is {}, which a mesh cannot use", in_quotes(name)));
}

// The bytes that `count` elements span, from the byteOffset of `owner`.
std::string_view elements_in(std::string_view view, const JsonValue& owner, std::size_t count, std::size_t size,
                             std::size_t stride) {
    const std::size_t offset = owner["byteOffset"].whole_or(0);
    const std::size_t length = count == 0 ? 0 : (count - 1) * stride + size;
    if (offset + length > view.size()) throw BadInput("has an accessor that reaches past the end of its bufferView");
    return view.substr(offset, length);
}

}  // namespace

Accessor::Element Accessor::operator[](std::size_t index) const {
    if (index >= count)
        throw BadInput(fmt::format("a face names vertex {}, but there are only {}, from 0", index, count));
    Element element{};
    const auto replaced = sparse.find(index);
    if (replaced == sparse.end() && bytes.empty()) return element;

    const std::string_view source = replaced != sparse.end() ? replaced->second : bytes.substr(index * stride);
    const bool is_fraction = normalised && type != Scalar::float32;
    const double one =
        with_type_of(type, [](auto zero) { return static_cast<double>(std::numeric_limits<decltype(zero)>::max()); });
    for (std::size_t i = 0; i < std::min(components, element.size()); ++i) {
        const double value = little_endian(type, source, i * size_of(type));
        element[i] = is_fraction ? std::max(value / one, -1.0) : value;
    }
    return element;
}

const Accessor* Accessors::find(const JsonValue& reference) {
    if (!reference) return nullptr;
    const JsonValue json = document_["accessors"].item_at(reference);
    auto found = accessors_.find(json.identity());
    if (found == accessors_.end()) found = accessors_.emplace(json.identity(), read(json)).first;
    return &found->second;
}

Accessor Accessors::read(const JsonValue& json) {
    Accessor accessor{.count = json["count"].whole(),
                      .components = components_of(json["type"]),
                      .type = scalar_of(json["componentType"]),
                      .normalised = json["normalized"].flag_or(false)};
    RawMesh::expect_points(accessor.count);
    if (const JsonValue view = json["bufferView"]) {
        const JsonValue holds_stride = document_.is_version_1() ? json : document_["bufferViews"].item_at(view);
        const std::size_t size = accessor.components * size_of(accessor.type);
        const std::size_t stride = holds_stride["byteStride"].whole_or(0);
        accessor.stride = stride == 0 ? size : stride;
        accessor.bytes = elements_in(document_.bytes_of_view(view), json, accessor.count, size, accessor.stride);
    }
    if (const JsonValue sparse = json["sparse"]) read_sparse(sparse, accessor);
    return accessor;
}

void Accessors::read_sparse(const JsonValue& sparse, Accessor& accessor) {
    const std::size_t count = sparse["count"].whole();
    sparse_elements_ += count;
    RawMesh::expect_points(sparse_elements_);
    const auto packed = [&](const JsonValue& list, std::size_t size) {
        return elements_in(document_.bytes_of_view(list["bufferView"]), list, count, size, size);
    };
    const Scalar index_type = scalar_of(sparse["indices"]["componentType"]);
    const std::size_t size = accessor.components * size_of(accessor.type);
    const std::string_view indices = packed(sparse["indices"], size_of(index_type));
    const std::string_view values = packed(sparse["values"], size);
    for (std::size_t i = 0; i < count; ++i) {
        const double index = little_endian(index_type, indices, i * size_of(index_type));
        if (!(index >= 0 && index < static_cast<double>(accessor.count))) sparse.fail("has an index out of range");
        accessor.sparse[static_cast<std::size_t>(index)] = values.substr(i * size, size);
    }
}

const Accessor* Accessors::indices(const JsonValue& primitive) {
    const DracoMesh* const mesh = draco_mesh_of(primitive);
    return mesh != nullptr ? over(mesh->indices, false) : find(primitive["indices"]);
}

const Accessor* Accessors::attribute(const JsonValue& primitive, std::string_view name) {
    const JsonValue reference = primitive["attributes"][name];
    const DracoMesh* const mesh = draco_mesh_of(primitive);
    const JsonValue id = primitive.extension(draco_extension)["attributes"][name];
    if (mesh == nullptr || !id) return find(reference);

    const auto elements = mesh->attributes.find(id.whole());
    if (elements == mesh->attributes.end()) id.fail("is not in the compressed data");
    return over(elements->second, document_["accessors"].item_at(reference)["normalized"].flag_or(false));
}

// Where Draco is optional, the file also has the mesh uncompressed.
const DracoMesh* Accessors::draco_mesh_of(const JsonValue& primitive) {
    const JsonValue compressed = primitive.extension(draco_extension);
    if (!compressed || !has_draco()) return nullptr;
    auto found = draco_meshes_.find(compressed.identity());
    if (found == draco_meshes_.end()) {
        const std::string_view bytes = document_.bytes_of_view(compressed["bufferView"]);
        found = draco_meshes_.emplace(compressed.identity(), decode_draco(bytes)).first;
    }
    return &found->second;
}

const Accessor* Accessors::over(const PackedElements& elements, bool normalised) {
    const std::size_t size = elements.components * size_of(elements.type);
    const Accessor accessor{.count = size == 0 ? 0 : elements.bytes.size() / size,
                            .components = elements.components,
                            .type = elements.type,
                            .normalised = normalised,
                            .bytes = elements.bytes,
                            .stride = size};
    return &accessors_.try_emplace(&elements, accessor).first->second;
}

}  // namespace farplane::bake::mesh_import::gltf
