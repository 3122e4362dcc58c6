#include "shared/bake/mesh_build/paint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <unordered_map>

#include "shared/bake/hex_colour.hpp"
#include "shared/bake/mesh_build/even_colours.hpp"
#include "shared/bake/mesh_build/palette_match.hpp"
#include "shared/bake/mesh_build/topology.hpp"
#include "shared/bake/mesh_import/side_files.hpp"
#include "shared/mesh/ramp_colours.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake::mesh_build {
namespace {

constexpr std::size_t most_choices_listed = 8;

// Black keeps this much, so that its shape still shows against space.
constexpr double darkest_tone = 2;

// A plain colour this near to the brightness of its ramp's body has the whole ramp.
constexpr double share_of_body_for_full_tone = 0.95;

// A plain colour keeps the ramp that is nearest in hue unless another matches it better by this much.
constexpr double clearly_better_match = 0.08;

// Light is seldom full, so a texture's tone is above its own shade. Dark ones are raised most, and white stays white.
constexpr double texture_tone_power = 0.65;

std::uint8_t tone_of(double shade) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(shade, darkest_tone, double{mesh::full_tone})));
}

double peak_of(mesh::Rgb colour) { return std::max({colour.red, colour.green, colour.blue}); }

// Plain colours are how meshes that are made for the game pick their ramps.
mesh::Ramp ramp_for_plain(mesh::Rgb colour) {
    const mesh::Ramp by_hue = mesh::nearest_ramp(colour);
    const mesh::Ramp closest = closest_ramp(colour);
    return mismatch(by_hue, colour) - mismatch(closest, colour) > clearly_better_match ? closest : by_hue;
}

// Choosing a ramp is slow, and a mesh repeats its colours.
class RampCache {
public:
    explicit RampCache(mesh::Ramp (*choose)(mesh::Rgb)) : choose_(choose) {}

    [[nodiscard]] mesh::Ramp operator[](mesh::Rgb colour) {
        const auto [entry, is_new] = ramps_.try_emplace(colour.red << 16 | colour.green << 8 | colour.blue);
        if (is_new) entry->second = choose_(colour);
        return entry->second;
    }

private:
    mesh::Ramp (*choose_)(mesh::Rgb);
    std::unordered_map<int, mesh::Ramp> ramps_;
};

bool is_plain(const FaceSurface& surface) { return !surface.colour.from_texture && !surface.material->unlit; }

// Each gets as near to its own colour as the palette allows.
void paint_textured_faces(mesh::MeshData& mesh, std::span<const FaceSurface> surfaces,
                          std::span<const EvenedColour> colours) {
    RampCache ramps(closest_ramp);
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        if (is_plain(surfaces[i])) continue;
        mesh::Face& face = mesh.faces[i];
        face.ramp = ramps[to_rgb(colours[i].of_paint)];
        const double shade = shade_as_light_as(Oklab::from(colours[i].of_panel), face.ramp);
        if (face.finish == mesh::Finish::glow) face.tone = tone_of(shade);
        if (face.finish == mesh::Finish::matte)
            face.tone = tone_of(mesh::full_tone * std::pow(shade / mesh::full_tone, texture_tone_power));
    }
}

// A bright one has the whole of its ramp, as the built-in ships do, unless a lighter one in the mesh shares that ramp.
void paint_plain_faces(mesh::MeshData& mesh, std::span<const FaceSurface> surfaces) {
    RampCache ramps(ramp_for_plain);
    std::vector<std::pair<std::size_t, double>> shades;  // of the matte faces, by their index
    std::map<mesh::Ramp, double> lightest;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        if (!is_plain(surfaces[i])) continue;
        mesh::Face& face = mesh.faces[i];
        face.ramp = ramps[to_rgb(surfaces[i].colour.colour)];
        if (face.finish != mesh::Finish::matte) continue;
        const double shade = shade_as_light_as(Oklab::from(surfaces[i].colour.colour), face.ramp);
        shades.emplace_back(i, shade);
        lightest[face.ramp] = std::max({lightest[face.ramp], shade, darkest_tone});
    }
    for (const auto& [i, shade] : shades) {
        mesh::Face& face = mesh.faces[i];
        const double bright = share_of_body_for_full_tone * peak_of(mesh::standard_colours(face.ramp).body);
        const double share = std::min(peak_of(to_rgb(surfaces[i].colour.colour)) / bright, shade / lightest[face.ramp]);
        face.tone = tone_of(mesh::full_tone * share);
    }
}

// Gives faces their finish, by the names of their materials and by the modder's choices.
class Finisher {
public:
    Finisher(mesh::MeshData& mesh, std::span<const FaceSurface> surfaces, std::span<const EvenedColour> colours)
        : mesh_(mesh), surfaces_(surfaces), colours_(colours) {}

    void finish_by_materials() {
        for (std::size_t i = 0; i < surfaces_.size(); ++i) {
            const std::string& name = folded_material_name(i);
            if (name.starts_with("team")) {
                mesh_.faces[i].finish = mesh::Finish::team;
            } else if (name.starts_with("glow") || surfaces_[i].colour.emitted || surfaces_[i].material->unlit) {
                mesh_.faces[i].finish = mesh::Finish::glow;
            }
        }
    }

    void finish_chosen(const ChosenFinishes& chosen) {
        for (const FaceChoice& choice : chosen.glow)
            apply(choice, mesh::Finish::glow, "mesh_glow", chosen.may_match_nothing);
        for (const FaceChoice& choice : chosen.team)
            apply(choice, mesh::Finish::team, "mesh_team", chosen.may_match_nothing);
    }

private:
    void apply(const FaceChoice& choice, mesh::Finish finish, std::string_view key, bool may_match_nothing) {
        const auto* const colour = std::get_if<mesh::Rgb>(&choice);
        const std::string text = colour != nullptr ? hex_of(*colour) : std::get<std::string>(choice);
        const std::string name = folded(text);
        const Oklab wanted = Oklab::from(colour != nullptr ? from_rgb(*colour) : Colour{});
        bool matched = false;
        for (std::size_t i = 0; i < surfaces_.size(); ++i) {
            const bool matches = colour != nullptr ? are_same_paint(wanted, Oklab::from(colours_[i].of_paint))
                                                   : folded_material_name(i) == name;
            if (matches) mesh_.faces[i].finish = finish;
            matched = matched || matches;
        }
        if (matched || may_match_nothing) return;
        throw BadInput(fmt::format("no face matches {} in {}: {}", mesh_import::in_quotes(text), key, advice()));
    }

    const std::string& folded_material_name(std::size_t face) {
        const auto [entry, is_new] = folded_names_.try_emplace(surfaces_[face].material);
        if (is_new) entry->second = folded(surfaces_[face].material->name);
        return entry->second;
    }

    [[nodiscard]] std::string advice() const {
        const FaceChoices choices = main_choices(mesh_, surfaces_);
        std::vector<std::string> names;
        names.reserve(choices.materials.size() + choices.colours.size());
        for (const std::string& material : choices.materials) names.push_back(mesh_import::in_quotes(material));
        for (const mesh::Rgb colour : choices.colours) names.push_back(mesh_import::in_quotes(hex_of(colour)));
        return fmt::format("its main materials and colours are {}", fmt::join(names, ", "));
    }

    mesh::MeshData& mesh_;
    std::span<const FaceSurface> surfaces_;
    std::span<const EvenedColour> colours_;
    std::unordered_map<const mesh_import::Material*, std::string> folded_names_;
};

template <typename Key>
std::vector<Key> largest_first(const std::map<Key, double>& areas) {
    std::vector<Key> keys;
    keys.reserve(areas.size());
    for (const auto& entry : areas) keys.push_back(entry.first);
    std::ranges::stable_sort(keys, std::greater(), [&areas](const Key& key) { return areas.at(key); });
    return keys;
}

}  // namespace

void paint_faces(mesh::MeshData& mesh, std::span<const FaceSurface> surfaces, const ChosenFinishes& chosen) {
    const std::vector<EvenedColour> colours = even_out_colours(mesh, surfaces);
    Finisher finisher(mesh, surfaces, colours);
    finisher.finish_by_materials();
    finisher.finish_chosen(chosen);

    // A team's faces keep the full tone, so that friend and foe are plain to see.
    paint_textured_faces(mesh, surfaces, colours);
    paint_plain_faces(mesh, surfaces);
}

FaceChoices main_choices(const mesh::MeshData& mesh, std::span<const FaceSurface> surfaces) {
    // Colours are counted in bins, and each bin is named by the first colour that falls into it.
    constexpr int bin_width = 16;
    using Bin = std::array<int, 3>;
    std::map<std::string_view, double> material_areas;
    std::map<Bin, double> bin_areas;
    std::map<Bin, mesh::Rgb> bin_colours;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const double area = length(area_vector(mesh, mesh.faces[i]));
        const mesh::Rgb colour = to_rgb(surfaces[i].colour.colour);
        const Bin bin{colour.red / bin_width, colour.green / bin_width, colour.blue / bin_width};
        if (!surfaces[i].material->name.empty()) material_areas[surfaces[i].material->name] += area;
        bin_areas[bin] += area;
        bin_colours.emplace(bin, colour);
    }

    FaceChoices choices;
    for (const std::string_view name : largest_first(material_areas)) {
        if (choices.materials.size() < most_choices_listed) choices.materials.push_back(printable(name));
    }
    for (const Bin& bin : largest_first(bin_areas)) {
        const Oklab colour = Oklab::from(from_rgb(bin_colours[bin]));
        const auto is_alike = [&](mesh::Rgb listed) { return are_same_paint(Oklab::from(from_rgb(listed)), colour); };
        if (choices.colours.size() < most_choices_listed && std::ranges::none_of(choices.colours, is_alike)) {
            choices.colours.push_back(bin_colours[bin]);
        }
    }
    return choices;
}

}  // namespace farplane::bake::mesh_build
