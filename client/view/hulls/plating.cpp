#include "client/view/hulls/plating.hpp"

#include <algorithm>
#include <array>

#include "client/view/hulls/outline.hpp"
#include "client/view/style.hpp"

// Each face is ruled into rows, and each row into cells. A row is of windows, a conduit or plates. The ruling is from
// the hull's origin, so it runs on across the triangles of one flat side.

namespace farplane::view {
namespace {

// Sizes that are not in units are shares of a cell.
constexpr struct PlatingStyle {
    Fixed cell_length = 62_fx;
    Fixed cell_width = 30_fx;
    Fixed narrowest_face = 0.6_fx;
    Fixed face_margin = 2_fx;  // in units, like the next
    Fixed lift = 1.2_fx;

    Fixed wall_below_upness = 0.6_fx;
    Fixed window_rows_on_walls = 0.3_fx;
    Fixed window_rows_on_decks = 0.07_fx;
    Fixed conduit_rows = 0.12_fx;

    Fixed plate_chance = 0.5_fx;
    Fixed plate_gap = 0.05_fx;
    Interval plate_tone{0.72_fx, 0.94_fx};  // of the face's
    Fixed steel_plate_chance = 0.12_fx;

    Fixed box_chance = 0.1_fx;
    Interval box_inset{0.12_fx, 0.32_fx};
    Interval box_height{4_fx, 13_fx};  // in units, like the next; a ship that touches the hull clears them
    Fixed conduit_height = 4_fx;
    Fixed conduit_inset = 0.4_fx;
    Fixed lamp_chance = 0.3_fx;  // on a box
    Fixed lamp_inset = 0.42_fx;

    Fixed window_band_chance = 0.75_fx;
    Fixed window_band_inset = 0.3_fx;
    std::uint8_t window_band_tone = 5;
    int windows_in_cell = 4;
    Fixed window_inset = 0.41_fx;
    Fixed lit_window_chance = 0.75_fx;
} plating_style;

// Part of a face, from one place to another along it and across it.
struct FaceArea {
    Interval along;
    Interval across;

    // Each side moves in by a share of the length or the width.
    [[nodiscard]] FaceArea inset(Fixed by_length, Fixed by_width) const {
        return {{along.at(by_length), along.at(1_fx - by_length)}, {across.at(by_width), across.at(1_fx - by_width)}};
    }
};

// A face, with two axes in its plane.
struct RuledFace {
    mesh::Face look;
    Outline outline;
    Vec3 normal;
    Vec3 along;
    Vec3 across;
    Fixed height;  // of its plane, from the origin
    FaceArea extent;
};

Interval extent_along(const Outline& outline, Vec3 axis) {
    Interval extent{dot(outline.front(), axis), dot(outline.front(), axis)};
    for (const Vec3 corner : outline) {
        extent = {std::min(extent.from, dot(corner, axis)), std::max(extent.to, dot(corner, axis))};
    }
    return extent;
}

// A quad's rows follow its longest edge. A triangle's edges are often only diagonals, so its rows follow the keel.
Vec3 row_direction(const Outline& outline, Vec3 normal) {
    constexpr Fixed faces_ahead = 0.9_fx;
    Vec3 direction = abs(normal.z) < faces_ahead ? z_axis : x_axis;
    if (outline.size() == 4) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec3 edge = outline[(i + 1) % outline.size()] - outline[i];
            if (length_squared_raw(edge) > length_squared_raw(direction)) direction = edge;
        }
    }
    direction = unit(direction);
    return unit(direction - normal * dot(direction, normal));
}

std::vector<RuledFace> ruled_faces(const mesh::Mesh& hull) {
    std::vector<RuledFace> faces;
    for (std::size_t i = 0; i < hull.faces().size(); ++i) {
        RuledFace face{.look = hull.faces()[i], .normal = hull.face_normals()[i]};
        if (face.look.finish == mesh::Finish::glow || face.normal == Vec3{}) continue;
        face.outline = outline_of(hull.data(), face.look);
        face.along = row_direction(face.outline, face.normal);
        face.across = cross(face.normal, face.along);
        face.height = extent_along(face.outline, face.normal).to;
        face.extent = {extent_along(face.outline, face.along), extent_along(face.outline, face.across)};
        faces.push_back(std::move(face));
    }
    return faces;
}

Fixed span_of(Interval interval) { return interval.to - interval.from; }

// How many times the usual size a cell must be, for the hull to have no more than the most.
Fixed cell_scale(const std::vector<RuledFace>& faces) {
    std::int64_t area = 0;
    for (const RuledFace& face : faces) {
        area += std::int64_t{span_of(face.extent.along).round()} * span_of(face.extent.across).round();
    }
    const std::int64_t cells = area / (plating_style.cell_length * plating_style.cell_width).round();
    constexpr Fixed largest = 100_fx;
    return std::clamp(sqrt(Fixed::ratio(cells, max_plating_cells)), 1_fx, largest);
}

// Only this has windows. A coloured face is a team's mark, a girder or a solar panel.
bool is_bare_metal(const mesh::Face& face) {
    const bool is_pale =
        face.ramp == mesh::Ramp::grey || face.ramp == mesh::Ramp::steel || face.ramp == mesh::Ramp::sand;
    return is_pale && face.finish == mesh::Finish::matte;
}

// Adds the plating of one face to a mesh.
class FacePlater {
public:
    FacePlater(const RuledFace& face, Fixed scale, mesh::MeshData& plating)
        : face_(face),
          plating_(plating),
          cell_length_(plating_style.cell_length * scale),
          cell_width_(plating_style.cell_width * scale) {}

    void add() {
        const Fixed narrowest = cell_width_ * plating_style.narrowest_face;
        if (span_of(face_.extent.along) < narrowest || span_of(face_.extent.across) < narrowest) return;
        const Outline& corners = face_.outline;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec3 inward = cross(face_.normal, unit(corners[(i + 1) % corners.size()] - corners[i]));
            const Fixed margin = corners.size() == 4 ? plating_style.face_margin : 0_fx;
            edges_.push_back(Plane::through(corners[i] + inward * margin, inward));
        }
        const Interval across = face_.extent.across;
        for (int row = (across.from / cell_width_).floor(); cell_width_ * row < across.to; ++row) add_row(row);
    }

private:
    void add_row(int row) {
        const PlatingStyle& style = plating_style;
        const std::uint64_t row_seed = Random(static_cast<std::uint64_t>(row + face_.height.round() * 1000)).next();
        Random row_random(row_seed);
        const bool is_wall = abs(face_.normal.y) < style.wall_below_upness;
        const Fixed window_rows = is_wall ? style.window_rows_on_walls : style.window_rows_on_decks;
        const bool has_windows = row_random.chance(window_rows) && is_bare_metal(face_.look);
        const bool has_conduit = row_random.chance(style.conduit_rows);
        const Fixed stagger = row_random.between(0_fx, cell_length_);

        const Interval along = face_.extent.along;
        Fixed start = cell_length_ * ((along.from - stagger) / cell_length_).floor() + stagger;
        for (; start < along.to; start += cell_length_) {
            const FaceArea cell{{start, start + cell_length_}, {cell_width_ * row, cell_width_ * (row + 1)}};
            Random random(Random(row_seed + static_cast<std::uint64_t>(start.floor())).next());
            if (has_windows) {
                add_windows(cell, random);
            } else if (has_conduit) {
                add_raised(cell.inset(0_fx, style.conduit_inset), style.conduit_height, {.ramp = mesh::Ramp::steel});
            } else if (random.chance(style.box_chance)) {
                add_box(cell, random);
            } else if (random.chance(style.plate_chance)) {
                add_plate(cell, random);
            }
        }
    }

    void add_plate(const FaceArea& cell, Random& random) {
        const PlatingStyle& style = plating_style;
        mesh::Face look = face_.look;
        look.tone = static_cast<std::uint8_t>((style.plate_tone.pick(random) * look.tone).round());
        if (look.finish == mesh::Finish::matte && random.chance(style.steel_plate_chance))
            look.ramp = mesh::Ramp::steel;
        Outline outline = corners_of(cell.inset(style.plate_gap / 2, style.plate_gap), style.lift);
        if (!is_on_face(outline)) {
            for (const Plane& edge : edges_) outline = part_above(outline, edge);
        }
        add_outline(plating_, outline, look);
    }

    // A dark band, with lit windows along it.
    void add_windows(const FaceArea& cell, Random& random) {
        const PlatingStyle& style = plating_style;
        const Outline band = corners_of(cell.inset(0_fx, style.window_band_inset), style.lift);
        if (!random.chance(style.window_band_chance) || !is_on_face(band)) return;
        add_outline(plating_, band, {.ramp = mesh::Ramp::steel, .tone = style.window_band_tone});
        const Fixed pitch = cell_length_ / style.windows_in_cell;
        for (int i = 0; i < style.windows_in_cell; ++i) {
            if (!random.chance(style.lit_window_chance)) continue;
            const FaceArea bay{{cell.along.from + pitch * i, cell.along.from + pitch * (i + 1)}, cell.across};
            add_outline(plating_, corners_of(bay.inset(0.25_fx, style.window_inset), style.lift * 2),
                        {.ramp = mesh::Ramp::yellow, .finish = mesh::Finish::glow});
        }
    }

    void add_box(const FaceArea& cell, Random& random) {
        const PlatingStyle& style = plating_style;
        const Fixed by_length = style.box_inset.pick(random);
        const FaceArea base = cell.inset(by_length, style.box_inset.pick(random));
        const Fixed height = style.box_height.pick(random);
        const mesh::Face look = random.chance(0.5_fx) ? face_.look : mesh::Face{.ramp = mesh::Ramp::steel};
        if (!add_raised(base, height, look) || !random.chance(style.lamp_chance)) return;
        add_outline(plating_, corners_of(cell.inset(style.lamp_inset, style.lamp_inset), height + style.lift),
                    {.ramp = mesh::Ramp::cyan, .finish = mesh::Finish::glow});
    }

    // A top and four sides. False, and nothing, if it would overhang the face.
    bool add_raised(const FaceArea& area, Fixed height, const mesh::Face& look) {
        const Outline foot = corners_of(area, 0_fx);
        if (!is_on_face(foot)) return false;
        const auto first = static_cast<std::uint32_t>(plating_.vertices.size());
        add_outline(plating_, corners_of(area, height), look);
        plating_.vertices.insert(plating_.vertices.end(), foot.begin(), foot.end());
        constexpr std::uint32_t sides = 4;
        mesh::Face side = plating_.faces.back();
        for (std::uint32_t i = 0; i < sides; ++i) {
            const std::uint32_t next = (i + 1) % sides;
            side.corners = {first + sides + i, first + sides + next, first + next, first + i};
            plating_.faces.push_back(side);
        }
        return true;
    }

    [[nodiscard]] Outline corners_of(const FaceArea& area, Fixed lift) const {
        const auto at = [&](Fixed along, Fixed across) {
            return face_.along * along + face_.across * across + face_.normal * (face_.height + lift);
        };
        return {at(area.along.from, area.across.from), at(area.along.to, area.across.from),
                at(area.along.to, area.across.to), at(area.along.from, area.across.to)};
    }

    [[nodiscard]] bool is_on_face(const Outline& outline) const {
        return std::ranges::all_of(edges_, [&](const Plane& edge) {
            return std::ranges::all_of(outline, [&](Vec3 corner) { return height_above(edge, corner) >= 0_fx; });
        });
    }

    const RuledFace& face_;
    mesh::MeshData& plating_;
    Fixed cell_length_;
    Fixed cell_width_;
    std::vector<Plane> edges_;  // their normals point into the face
};

}  // namespace

mesh::MeshData make_plating(const mesh::Mesh& hull) {
    const std::vector<RuledFace> faces = ruled_faces(hull);
    const Fixed scale = cell_scale(faces);
    mesh::MeshData plating;
    for (const RuledFace& face : faces) FacePlater(face, scale, plating).add();
    return plating;
}

}  // namespace farplane::view
