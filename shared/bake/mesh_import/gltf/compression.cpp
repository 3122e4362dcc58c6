#include "shared/bake/mesh_import/gltf/compression.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#ifdef FARPLANE_DRACO
#include <draco/compression/decode.h>
#endif

#include "shared/bake/mesh_import/raw_mesh.hpp"
#include "shared/bake/mesh_import/side_files.hpp"
#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import::gltf {
namespace {

// The library asserts what is checked here, and in decode_meshopt.
void undo_meshopt_filter(const JsonValue& filter, std::string& bytes, std::size_t count, std::size_t stride) {
    const std::string_view name = filter.text_or("NONE");
    if (name == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (name == "QUATERNION" && stride == 4 * sizeof(std::int16_t)) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (name == "OCTAHEDRAL" && (stride == 4 * sizeof(std::int8_t) || stride == 4 * sizeof(std::int16_t))) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (name != "NONE") {
        filter.fail("is unknown, or does not go with its byteStride");
    }
}

}  // namespace

std::string decode_meshopt(const JsonValue& settings, std::string_view compressed) {
    constexpr std::size_t longest_stride = 256;
    const std::size_t count = settings["count"].whole();
    const std::size_t stride = settings["byteStride"].whole();
    if (stride == 0 || stride > longest_stride) settings["byteStride"].fail("must be from 1 to 256");
    if (count * stride > max_side_file_bytes) settings["count"].fail("is too large");

    std::string bytes(count * stride, '\0');
    const auto decode = [&](const auto& decoder) {
        const auto* const source = reinterpret_cast<const unsigned char*>(compressed.data());
        if (decoder(bytes.data(), count, stride, source, compressed.size()) != 0) settings.fail("data is damaged");
    };
    using Decoder = int(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const std::string_view mode = settings["mode"].text_or("");
    const bool fits_index = stride == sizeof(std::uint16_t) || stride == sizeof(std::uint32_t);
    if (mode == "ATTRIBUTES" && stride % 4 == 0) {
        decode(meshopt_decodeVertexBuffer);
        undo_meshopt_filter(settings["filter"], bytes, count, stride);
    } else if (mode == "TRIANGLES" && fits_index && count % 3 == 0) {
        decode(static_cast<Decoder*>(meshopt_decodeIndexBuffer));
    } else if (mode == "INDICES" && fits_index) {
        decode(static_cast<Decoder*>(meshopt_decodeIndexSequence));
    } else {
        settings["mode"].fail("is unknown, or does not go with its count and byteStride");
    }
    return bytes;
}

#ifdef FARPLANE_DRACO

namespace {

std::optional<Scalar> scalar_of_draco(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return Scalar::int8;
    case draco::DT_UINT8: return Scalar::uint8;
    case draco::DT_INT16: return Scalar::int16;
    case draco::DT_UINT16: return Scalar::uint16;
    case draco::DT_UINT32: return Scalar::uint32;
    case draco::DT_FLOAT32: return Scalar::float32;
    default: return std::nullopt;
    }
}

PackedElements unpack(const draco::PointAttribute& attribute, Scalar type, std::uint32_t points) {
    PackedElements elements{.type = type, .components = attribute.num_components()};
    const std::size_t size = elements.components * size_of(type);
    for (draco::PointIndex point(0); point < points; ++point) {
        elements.bytes.append(reinterpret_cast<const char*>(attribute.GetAddressOfMappedIndex(point)), size);
    }
    return elements;
}

}  // namespace

bool has_draco() { return true; }

DracoMesh decode_draco(std::string_view compressed) {
    draco::DecoderBuffer buffer;
    buffer.Init(compressed.data(), compressed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) throw BadInput(fmt::format("its {} data is damaged", draco_extension));
    const draco::Mesh& source = *decoded.value();
    RawMesh::expect_triangles(source.num_faces());
    RawMesh::expect_points(source.num_points());

    DracoMesh mesh;
    for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
        for (const draco::PointIndex& corner : source.face(face)) {
            const std::uint32_t index = corner.value();
            mesh.indices.bytes.append(reinterpret_cast<const char*>(&index), sizeof index);
        }
    }
    for (int i = 0; i < source.num_attributes(); ++i) {
        const draco::PointAttribute& attribute = *source.attribute(i);
        if (const std::optional<Scalar> type = scalar_of_draco(attribute.data_type())) {
            mesh.attributes[attribute.unique_id()] = unpack(attribute, *type, source.num_points());
        }
    }
    return mesh;
}

#else

bool has_draco() { return false; }

DracoMesh decode_draco(std::string_view /*compressed*/) {
    throw BadInput(fmt::format("needs {}, which this build does not have: export it without", draco_extension));
}

#endif

}  // namespace farplane::bake::mesh_import::gltf
