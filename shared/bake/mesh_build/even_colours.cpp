#include "shared/bake/mesh_build/even_colours.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "shared/bake/mesh_build/palette_match.hpp"
#include "shared/bake/mesh_build/topology.hpp"

namespace farplane::bake::mesh_build {
namespace {

constexpr double least_cosine_in_a_panel = 0.985;  // about 10 degrees
constexpr double unseen_lightness = 0.01;
constexpr double most_lightness_in_a_panel = 0.12;
constexpr double most_lightness_in_a_paint = 0.2;

// Across the plane of a and b. A small step shows more between greys than between strong colours.
constexpr double most_tint_between_greys = 0.018;
constexpr double more_tint_per_chroma = 0.2;

struct Neighbours {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    double difference = 0;
    bool are_flat = false;
};

// The most alike come first.
std::vector<Neighbours> textured_neighbours(const mesh::MeshData& mesh, std::span<const FaceSurface> surfaces) {
    std::vector<Neighbours> pairs;
    const Edges edges(mesh);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (edges[i].size() != 2) continue;
        const std::uint32_t first = edges[i][0].face;
        const std::uint32_t second = edges[i][1].face;
        const mesh_import::FaceColour& one = surfaces[first].colour;
        const mesh_import::FaceColour& other = surfaces[second].colour;
        if (!one.from_texture || !other.from_texture || one.emitted != other.emitted) continue;
        const double cosine =
            dot(unit(area_vector(mesh, mesh.faces[first])), unit(area_vector(mesh, mesh.faces[second])));
        pairs.push_back({first, second, difference(Oklab::from(one.colour), Oklab::from(other.colour)),
                         cosine > least_cosine_in_a_panel});
    }
    std::ranges::stable_sort(pairs, {}, &Neighbours::difference);
    return pairs;
}

// Sets of faces, each with its mean colour by area.
class ColourGroups {
public:
    ColourGroups(const mesh::MeshData& mesh, std::span<const FaceSurface> surfaces) : sets_(surfaces.size()) {
        for (std::size_t i = 0; i < surfaces.size(); ++i) {
            groups_.push_back({surfaces[i].colour.colour, length(area_vector(mesh, mesh.faces[i]))});
        }
    }

    [[nodiscard]] Colour mean_at(std::uint32_t face) { return groups_[sets_.set_of(face)].mean; }

    // It compares the groups and not the two faces, so that a gradient cannot chain red to yellow.
    bool join_if_alike(std::uint32_t face, std::uint32_t other_face, double most_lightness) {
        Group& kept = groups_[sets_.set_of(face)];
        const Group& other = groups_[sets_.set_of(other_face)];
        if (&kept == &other) return true;
        const Oklab first = Oklab::from(kept.mean);
        const Oklab second = Oklab::from(other.mean);
        if (std::abs(first.lightness - second.lightness) > most_lightness) return false;
        const double most_tint =
            most_tint_between_greys + more_tint_per_chroma * std::min(first.chroma(), second.chroma());
        if (std::hypot(first.a - second.a, first.b - second.b) > most_tint) return false;

        const double area = kept.area + other.area;
        const auto share = static_cast<float>(area > 0 ? other.area / area : 0);
        kept = {kept.mean * (1 - share) + other.mean * share, area};
        sets_.join(face, other_face);
        return true;
    }

    // One face of each group that has a texture, the largest group first.
    [[nodiscard]] std::vector<std::uint32_t> textured_groups(std::span<const FaceSurface> surfaces) {
        std::vector<std::uint32_t> faces;
        for (std::uint32_t face = 0; face < surfaces.size(); ++face) {
            if (surfaces[face].colour.from_texture && sets_.set_of(face) == face) faces.push_back(face);
        }
        std::ranges::stable_sort(faces, std::greater(), [this](std::uint32_t face) { return groups_[face].area; });
        return faces;
    }

private:
    struct Group {
        Colour mean;
        double area = 0;
    };

    DisjointSets sets_;
    std::vector<Group> groups_;
};

// Parts of a model that do not touch must agree too, such as its two wings.
void join_across_mesh(ColourGroups& groups, std::span<const FaceSurface> surfaces) {
    constexpr std::size_t most_paints = 32;
    std::vector<std::uint32_t> paints;
    for (const std::uint32_t group : groups.textured_groups(surfaces)) {
        bool joined = false;
        for (const std::uint32_t paint : paints)
            joined = joined || groups.join_if_alike(paint, group, most_lightness_in_a_paint);
        if (!joined && paints.size() < most_paints) paints.push_back(group);
    }
}

}  // namespace

std::vector<EvenedColour> even_out_colours(const mesh::MeshData& mesh, std::span<const FaceSurface> surfaces) {
    const bool has_texture =
        std::ranges::any_of(surfaces, [](const FaceSurface& face) { return face.colour.from_texture; });
    const std::vector<Neighbours> pairs = has_texture ? textured_neighbours(mesh, surfaces) : std::vector<Neighbours>();
    std::vector<EvenedColour> colours(surfaces.size());
    ColourGroups groups(mesh, surfaces);

    for (const Neighbours& pair : pairs) {
        // Along a gradient, the step between two faces is about their mean range. A larger one is a marking.
        const double range =
            (surfaces[pair.first].colour.lightness_range + surfaces[pair.second].colour.lightness_range) / 2;
        if (pair.are_flat)
            groups.join_if_alike(pair.first, pair.second,
                                 std::min(range + unseen_lightness, most_lightness_in_a_panel));
    }
    for (std::uint32_t face = 0; face < colours.size(); ++face) colours[face].of_panel = groups.mean_at(face);

    for (const Neighbours& pair : pairs) groups.join_if_alike(pair.first, pair.second, most_lightness_in_a_paint);
    join_across_mesh(groups, surfaces);
    for (std::uint32_t face = 0; face < colours.size(); ++face) colours[face].of_paint = groups.mean_at(face);
    return colours;
}

}  // namespace farplane::bake::mesh_build
