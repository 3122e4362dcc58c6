#include "shared/bake/mesh_import/mtl_library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "shared/bake/mesh_import/raw_mesh.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake::mesh_import {
namespace {

// One number stands for all three.
Colour read_mtl_colour(Tokenizer& tokens, bool is_linear) {
    const double red = tokens.number("a colour");
    const double green = tokens.more_on_line() ? tokens.number("a colour") : red;
    const double blue = tokens.more_on_line() ? tokens.number("a colour") : green;
    return is_linear ? from_linear(red, green, blue) : from_srgb_in_either_range(red, green, blue);
}

// Up to three numbers, of which a flat image needs two.
Uv read_mtl_vector(Tokenizer& tokens, Uv vector) {
    double unused = 0;
    for (double* const component : {&vector.u, &vector.v, &unused}) {
        if (parse_number(tokens.peek())) *component = tokens.number("a number");
    }
    return vector;
}

}  // namespace

void MtlLibrary::add_files(std::string_view names) {
    const std::filesystem::path& obj = files_.mesh_file();
    if (const auto file = files_.find(names, obj)) return add_file(*file);

    std::vector<std::string_view> list;
    Tokenizer tokens(names, '#');
    for (std::string_view name; !(name = tokens.next()).empty();) list.push_back(name);
    if (!std::ranges::all_of(list, [](std::string_view name) { return folded(name).ends_with(".mtl"); }))
        list = {names};

    for (const std::string_view name : list) {
        std::optional<std::filesystem::path> file = files_.find(name, obj);
        // The OBJ and its library have often been renamed together.
        if (!file && list.size() == 1) file = files_.find(obj.stem().string() + ".mtl", obj);
        if (file) {
            add_file(*file);
        } else {
            is_whole_ = false;
            files_.warn(fmt::format("its material library {} is missing: the faces are white", in_quotes(name)));
        }
    }
}

void MtlLibrary::add_file(const std::filesystem::path& file) {
    if (!files_read_.insert(file).second) return;
    const auto warn = [&](const BadInput& error) {
        files_.warn(fmt::format("its material library {}: {}", in_quotes(file.filename().string()), error.what()));
    };
    try {
        const std::string text = read_text_file(file, max_side_file_bytes);
        if (text.find('\0') < text.size() / 2) throw BadInput("is not UTF-8 text");
        const Entry fresh{.file = file, .is_from_blender = text.starts_with("# Blender")};
        Entry* entry = nullptr;
        Tokenizer tokens(text, '#', Tokenizer::Lines::statements);
        for (std::string_view keyword; !(keyword = tokens.next_statement()).empty();) {
            if (keyword == "newmtl") {
                if (entries_.size() == max_materials)
                    throw BadInput(fmt::format("has over {} materials", max_materials));
                entry = &entries_.try_emplace(std::string(tokens.rest_of_line()), fresh).first->second;
                continue;
            }
            try {
                if (entry != nullptr) read_statement(folded(keyword), tokens, *entry);
            } catch (const BadInput& error) {
                warn(error);
            }
        }
    } catch (const BadInput& error) {
        is_whole_ = false;
        warn(error);
    }
    has_visible_entry_ =
        std::ranges::any_of(entries_, [](const auto& named) { return named.second.opacity >= least_visible_alpha; });
}

// The format names no colour space. Blender writes linear light, and other programs what their colour picker shows.
void MtlLibrary::read_statement(std::string_view keyword, Tokenizer& tokens, Entry& entry) {
    if (keyword == "kd") {
        entry.diffuse = read_mtl_colour(tokens, entry.is_from_blender);
    } else if (keyword == "ke") {
        entry.emission = read_mtl_colour(tokens, entry.is_from_blender);
    } else if (keyword == "d") {
        entry.opacity = tokens.number("an opacity");
    } else if (keyword == "map_kd") {
        entry.diffuse_map = read_map(tokens);
    } else if (keyword == "map_ke") {
        entry.emission_map = read_map(tokens);
    } else if (keyword == "map_d") {
        entry.opacity_map = read_map(tokens);
    }
}

MtlLibrary::Map MtlLibrary::read_map(Tokenizer& tokens) {
    // These take one word, and make no difference to a face's one colour.
    constexpr std::array<std::string_view, 8> idle_options{"-blendu", "-blendv",  "-bm",     "-boost",
                                                           "-cc",     "-imfchan", "-texres", "-type"};
    Texture texture;
    Uv offset;
    while (tokens.peek().starts_with('-')) {
        const std::string_view option = tokens.next();
        if (option == "-s") {
            texture.scale = read_mtl_vector(tokens, texture.scale);
        } else if (option == "-o") {
            offset = read_mtl_vector(tokens, offset);
        } else if (option == "-clamp") {
            texture.wrap_u = texture.wrap_v = tokens.next() == "on" ? Wrap::clamp : Wrap::repeat;
        } else if (std::ranges::count(idle_options, option) > 0) {
            tokens.next();
        } else {
            read_mtl_vector(tokens, {});
            files_.warn(fmt::format("the texture option {} is not supported", in_quotes(option)));
        }
    }
    // The file scales and moves a v that counts from the bottom.
    texture.offset = {offset.u, 1 - texture.scale.v - offset.v};
    return {std::string(tokens.rest_of_line()), texture};
}

Texture MtlLibrary::texture_of(const Map& map, const Entry& entry) {
    Texture texture = map.texture;
    if (!map.image_name.empty()) texture.image = files_.image_file(map.image_name, entry.file);
    return texture;
}

Material MtlLibrary::material(std::string_view name) {
    Material material{.name = std::string(name)};
    const auto found = entries_.find(name);
    if (found == entries_.end()) {
        const bool is_placeholder = name.empty() || name == "None" || name == "(null)";
        if (!files_read_.empty() && is_whole_ && !is_placeholder) {
            files_.warn(fmt::format("its material {} is in no material library: the faces are white", in_quotes(name)));
        }
        return material;
    }
    const Entry& entry = found->second;

    // The colour tints the texture. But Blender's is left over from before there was one, and black would hide it.
    material.base_texture = texture_of(entry.diffuse_map, entry);
    const bool is_tint = !entry.is_from_blender && entry.diffuse.peak() > 0;
    if (material.base_texture.image == nullptr || is_tint) material.base = entry.diffuse;

    material.emission_texture = texture_of(entry.emission_map, entry);
    if (entry.emission_map.image_name.empty()) material.emission = entry.emission.value_or(no_light);
    if (material.emission_texture.image != nullptr) {
        material.emission = entry.emission && entry.emission->peak() > 0 ? *entry.emission : Colour{};
    }
    if (!entry.is_from_blender) material.glows_from = from_srgb(material.glows_from, 0, 0).red;

    // Some exporters write `d 0` for every material, and mean opaque.
    if (has_visible_entry_ && entry.opacity < least_visible_alpha) {
        material.base.alpha = 0;
        material.alpha_cutoff = least_visible_alpha;
    }
    if (const std::string& mask = entry.opacity_map.image_name; !mask.empty()) {
        if (mask == entry.diffuse_map.image_name) {
            material.alpha_cutoff = least_visible_alpha;
        } else {
            files_.warn(
                fmt::format("map_d {} is not supported: put the mask into the alpha of map_Kd", in_quotes(mask)));
        }
    }
    return material;
}

}  // namespace farplane::bake::mesh_import
