#include "shared/bake/mesh_import/gltf/materials.hpp"

#include <algorithm>
#include <string>

namespace farplane::bake::mesh_import::gltf {
namespace {

Colour colour_or(const JsonValue& factor, Colour fallback) {
    const auto [red, green, blue, alpha] = factor.numbers_or<4>({fallback.red, fallback.green, fallback.blue, 1});
    return from_linear(red, green, blue, alpha);
}

// The codes are OpenGL's.
Wrap wrap_of(const JsonValue& mode) {
    constexpr std::size_t clamp_to_edge = 33071;
    constexpr std::size_t mirrored_repeat = 33648;
    switch (mode.whole_or(0)) {
    case clamp_to_edge: return Wrap::clamp;
    case mirrored_repeat: return Wrap::mirror;
    default: return Wrap::repeat;
    }
}

Texture read_texture(Document& document, const JsonValue& reference) {
    const JsonValue json = document["textures"].item_at(reference);
    const JsonValue sampler = json["sampler"] ? document["samplers"].item_at(json["sampler"]) : JsonValue();
    return {.image = json["source"] ? document.image(json["source"]) : nullptr,
            .wrap_u = wrap_of(sampler["wrapS"]),
            .wrap_v = wrap_of(sampler["wrapT"])};
}

// A material's use of a texture, which may move it about and choose another set of coordinates.
Texture read_texture_info(Document& document, const JsonValue& info, std::size_t& uv_set) {
    if (!info) return {};
    const JsonValue transform = info.extension("KHR_texture_transform");
    const auto scale = transform["scale"].numbers_or<2>({1, 1});
    const auto offset = transform["offset"].numbers_or<2>({0, 0});
    Texture texture = read_texture(document, info["index"]);
    texture.scale = {scale[0], scale[1]};
    texture.rotation = transform["rotation"].number_or(0);
    texture.offset = {offset[0], offset[1]};
    uv_set = transform["texCoord"].whole_or(info["texCoord"].whole_or(0));
    return texture;
}

float alpha_cutoff_of(const JsonValue& material) {
    constexpr double default_cutoff = 0.5;
    constexpr double hides_all = 2;
    const std::string_view mode = material["alphaMode"].text_or("OPAQUE");
    if (mode == "BLEND") return least_visible_alpha;
    if (mode != "MASK") return 0;
    return static_cast<float>(std::clamp(material["alphaCutoff"].number_or(default_cutoff), 0.0, hides_all));
}

// Version 1 has shaders, whose parameters go by custom. Each is a colour or the name of a texture.
Material read_version_1_material(Document& document, const JsonValue& json) {
    const JsonValue common = json.extension("KHR_materials_common");
    const JsonValue values = common["values"] ? common["values"] : json["values"];
    Material material{.name = std::string(json["name"].text_or("")), .two_sided = common["doubleSided"].flag_or(false)};
    if (const JsonValue diffuse = values["diffuse"]; diffuse.is_text()) {
        material.base_texture = read_texture(document, diffuse);
    } else {
        material.base = colour_or(diffuse, {});
    }
    if (const JsonValue emission = values["emission"]; !emission.is_text())
        material.emission = colour_or(emission, no_light);
    return material;
}

}  // namespace

MappedMaterial read_material(Document& document, const JsonValue& json) {
    if (document.is_version_1()) return {read_version_1_material(document, json)};

    Material material{.name = std::string(json["name"].text_or("")),
                      .alpha_cutoff = alpha_cutoff_of(json),
                      .two_sided = json["doubleSided"].flag_or(false),
                      .unlit = static_cast<bool>(json.extension("KHR_materials_unlit"))};
    UvSets sets;
    if (const JsonValue older = json.extension("KHR_materials_pbrSpecularGlossiness")) {
        material.base = colour_or(older["diffuseFactor"], {});
        material.base_texture = read_texture_info(document, older["diffuseTexture"], sets.base);
    } else {
        const JsonValue surface = json["pbrMetallicRoughness"];
        material.base = colour_or(surface["baseColorFactor"], {});
        material.base_texture = read_texture_info(document, surface["baseColorTexture"], sets.base);
    }

    // An emissive texture is mostly dark, so without it the colour that scales it says little about a face.
    material.emission_texture = read_texture_info(document, json["emissiveTexture"], sets.emission);
    if (!json["emissiveTexture"] || material.emission_texture.image != nullptr) {
        constexpr double greatest_strength = 1e6;
        const double strength = json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number_or(1);
        material.emission = colour_or(json["emissiveFactor"], no_light) *
                            static_cast<float>(std::clamp(strength, 0.0, greatest_strength));
    }
    return {material, sets};
}

}  // namespace farplane::bake::mesh_import::gltf
