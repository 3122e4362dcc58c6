#include "shared/bake/mesh_import/gltf/document.hpp"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include "shared/bake/mesh_import/bytes.hpp"
#include "shared/bake/mesh_import/gltf/compression.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"

namespace farplane::bake::mesh_import::gltf {
namespace {

constexpr std::size_t max_loaded_mebibytes = 512;
constexpr std::size_t chunk_alignment = 4;

constexpr auto honoured_extensions = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_binary_glTF", "KHR_materials_common",
     "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit",
     "KHR_mesh_quantization", "KHR_node_visibility", "KHR_texture_transform"});

// These are about shine, lamps, animation or labels, none of which a mesh in the game has.
constexpr auto harmless_extensions = std::to_array<std::string_view>(
    {"EXT_lights_ies", "EXT_lights_image_based", "GODOT_single_root", "KHR_animation_pointer", "KHR_lights_punctual",
     "KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_dispersion", "KHR_materials_ior",
     "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular", "KHR_materials_variants",
     "KHR_node_hoverability", "KHR_node_selectability", "KHR_xmp", "KHR_xmp_json_ld"});

// Glass is drawn solid, as it is where it is blended.
constexpr auto glass_extensions =
    std::to_array<std::string_view>({"KHR_materials_transmission", "KHR_materials_volume"});

bool is_supported(std::string_view extension) {
    const auto is_in = [extension](const auto& list) { return std::ranges::count(list, extension) > 0; };
    if (extension == draco_extension) return has_draco();
    return is_in(honoured_extensions) || is_in(harmless_extensions) || is_in(glass_extensions);
}

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

// A GLB is a header, the JSON as a chunk, and then the binary data: as a chunk in version 2, and bare in version 1.
// A chunk is its length, its type and its bytes.
Chunks chunks_of(std::string_view contents) {
    if (!contents.starts_with("glTF")) return {.json = contents};
    const auto take = [&contents](std::size_t count) {
        if (count > contents.size()) throw BadInput("cannot be read: it is cut short");
        return std::exchange(contents, contents.substr(count)).substr(0, count);
    };
    const auto take_word = [&] { return little_endian<std::uint32_t>(take(sizeof(std::uint32_t))); };
    const auto take_chunk = [&] {
        const std::uint32_t length = take_word();
        take_word();
        return take(length);
    };
    take_word();
    const std::uint32_t version = take_word();
    take_word();

    const std::string_view json = take_chunk();
    if (version == 1) return {json, contents};
    const std::size_t padding = (chunk_alignment - json.size() % chunk_alignment) % chunk_alignment;
    take(std::min(padding, contents.size()));
    return {json, contents.empty() ? contents : take_chunk()};
}

bool is_data_uri(std::string_view uri) { return uri.starts_with("data:"); }

std::string bytes_of_data_uri(std::string_view uri) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t place = uri.find(marker);
    if (place == std::string_view::npos) throw BadInput("has a data URI that is not base64");
    std::string_view digits = uri.substr(place + marker.size());
    digits = digits.substr(0, digits.find('='));
    std::string bytes(digits.size(), '\0');
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), digits.data(), digits.size(),
                          " \r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
        throw BadInput("has a data URI whose base64 is damaged");
    }
    bytes.resize(size);
    return bytes;
}

std::string percent_decoded(std::string_view uri) {
    constexpr std::size_t escape_length = 3;
    constexpr int hexadecimal = 16;
    std::string name;
    while (!uri.empty()) {
        std::uint8_t byte = 0;
        const bool is_escape =
            uri.front() == '%' && uri.size() >= escape_length &&
            std::from_chars(&uri[1], uri.data() + escape_length, byte, hexadecimal).ptr == uri.data() + escape_length;
        name += is_escape ? static_cast<char>(byte) : uri.front();
        uri.remove_prefix(is_escape ? escape_length : 1);
    }
    return name;
}

}  // namespace

Document::Document(std::string_view contents, SideFiles& files) : files_(files) {
    const Chunks chunks = chunks_of(contents);
    json_ = JsonValue::parse(chunks.json);
    top_ = JsonValue(*json_);
    binary_chunk_ = chunks.binary;
    check_version();
    check_extensions();
}

void Document::check_version() {
    const JsonValue version = top_["asset"]["version"];
    if (!version) throw BadInput("cannot be read: it is not glTF, or it has no asset.version");
    const std::string number =
        version.is_text() ? std::string(version.text_or("")) : fmt::to_string(version.number_or(0));
    const std::string major = number.substr(0, number.find('.'));
    is_version_1_ = major == "1";
    const std::string_view least = top_["asset"]["minVersion"].text_or("2.0");
    if ((major != "2" && !is_version_1_) || least != "2.0") {
        throw BadInput(fmt::format("needs glTF {}: export it as glTF 2.0", in_quotes(least != "2.0" ? least : number)));
    }
}

// A file must look right without an extension that it uses but does not require.
void Document::check_extensions() {
    for (const JsonValue& required : top_["extensionsRequired"].items()) {
        if (const std::string_view name = required.text_or(""); !is_supported(name)) {
            throw BadInput(
                fmt::format("requires the extension {}, which is not supported: export it without", in_quotes(name)));
        }
    }
    for (const JsonValue& used : top_["extensionsUsed"].items()) {
        if (const std::string_view name = used.text_or(""); !is_supported(name)) {
            files_.warn(fmt::format("its optional extension {} is not supported, and is left out", in_quotes(name)));
        }
    }
}

std::string_view Document::buffer(const JsonValue& reference) {
    if (is_version_1_ && reference.text_or("").ends_with("binary_glTF")) return binary_chunk_;
    const JsonValue buffer = top_["buffers"].item_at(reference);
    if (const auto found = loaded_.find(buffer.identity()); found != loaded_.end()) return found->second;
    const std::string_view uri = buffer["uri"].text_or("");
    if (uri.empty()) return binary_chunk_;
    if (is_data_uri(uri)) return keep(buffer, bytes_of_data_uri(uri));

    const std::string name = percent_decoded(uri);
    const std::optional<std::filesystem::path> file = files_.find(name, files_.mesh_file());
    if (!file)
        throw BadInput(fmt::format("its buffer {} is missing: copy that file to the same folder", in_quotes(name)));
    std::string bytes = read_file(*file, max_side_file_bytes);
    if (const std::size_t expected = buffer["byteLength"].whole_or(0); bytes.size() < expected) {
        throw BadInput(
            fmt::format("its buffer {} is cut short: it has {} bytes of {}", in_quotes(name), bytes.size(), expected));
    }
    return keep(buffer, std::move(bytes));
}

std::string_view Document::keep(const JsonValue& owner, std::string bytes) {
    loaded_bytes_ += bytes.size();
    if (loaded_bytes_ > max_loaded_mebibytes << 20) {
        throw BadInput(fmt::format("has more than the limit of {} MiB in its buffers", max_loaded_mebibytes));
    }
    return loaded_[owner.identity()] = std::move(bytes);
}

std::string_view Document::bytes_in_buffer(const JsonValue& range) {
    const std::string_view bytes = buffer(range["buffer"]);
    const std::size_t offset = range["byteOffset"].whole_or(0);
    const std::size_t length = range["byteLength"].whole();
    if (offset + length > bytes.size()) throw BadInput("has a bufferView that reaches past the end of its buffer");
    return bytes.substr(offset, length);
}

std::string_view Document::bytes_of_view(const JsonValue& reference) {
    const JsonValue view = top_["bufferViews"].item_at(reference);
    const JsonValue compressed = view.extension("EXT_meshopt_compression");
    if (!compressed) return bytes_in_buffer(view);
    if (const auto found = loaded_.find(compressed.identity()); found != loaded_.end()) return found->second;
    return keep(compressed, decode_meshopt(compressed, bytes_in_buffer(compressed)));
}

const Image* Document::image(const JsonValue& reference) {
    const JsonValue image = top_["images"].item_at(reference);
    const JsonValue view = is_version_1_ ? image.extension("KHR_binary_glTF")["bufferView"] : image["bufferView"];
    const std::string_view uri = image["uri"].text_or("");
    if (!view && !is_data_uri(uri)) return files_.image_file(percent_decoded(uri), files_.mesh_file());

    const std::string name =
        reference.is_text() ? std::string(reference.text_or("")) : fmt::format("image {}", reference.whole());
    return files_.image(name, [&] { return view ? std::string(bytes_of_view(view)) : bytes_of_data_uri(uri); });
}

}  // namespace farplane::bake::mesh_import::gltf
