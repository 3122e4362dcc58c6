#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "shared/bake/mesh_import/gltf/json_value.hpp"
#include "shared/bake/mesh_import/side_files.hpp"

namespace farplane::bake::mesh_import::gltf {

// A glTF or GLB file's JSON, and the bytes that it points to. Version 2 refers to things by their index, and version 1
// by their name. A buffer is read when it is first needed.
class Document {
public:
    // Refuses a version, or a required extension, that is not supported.
    Document(std::string_view contents, SideFiles& files);

    [[nodiscard]] JsonValue operator[](std::string_view key) const { return top_[key]; }
    [[nodiscard]] bool is_version_1() const { return is_version_1_; }

    // The bytes of a bufferView, decompressed.
    [[nodiscard]] std::string_view bytes_of_view(const JsonValue& reference);

    // Null, with a warning, if it is missing or cannot be decoded.
    [[nodiscard]] const Image* image(const JsonValue& reference);

private:
    void check_version();
    void check_extensions();
    [[nodiscard]] std::string_view bytes_in_buffer(const JsonValue& range);
    [[nodiscard]] std::string_view buffer(const JsonValue& reference);
    std::string_view keep(const JsonValue& owner, std::string bytes);

    SideFiles& files_;
    std::shared_ptr<const nlohmann::json> json_;
    JsonValue top_;
    bool is_version_1_ = false;
    std::string_view binary_chunk_;              // of a GLB
    std::map<const void*, std::string> loaded_;  // buffers and decompressed views
    std::size_t loaded_bytes_ = 0;
};

}  // namespace farplane::bake::mesh_import::gltf
