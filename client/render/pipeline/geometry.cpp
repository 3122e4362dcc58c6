#include "client/render/pipeline/geometry.hpp"

#include <cstring>

namespace farplane::render {
namespace {

void make_room(GeometryScratch& scratch, const PackedMesh& mesh) {
    const auto size = static_cast<std::size_t>(mesh.strip_length + spare_entries);
    if (scratch.vertex_levels.size() >= size) return;
    const auto grow = [size](auto&... arrays) { (arrays.resize(size), ...); };
    ProjectedVertices& vertices = scratch.vertices;
    CoveringTriangles& covering = scratch.covering;
    grow(vertices.points, vertices.depths, vertices.columns, vertices.rows, vertices.outcodes);
    grow(scratch.candidates.inside.ids, scratch.candidates.crossing.ids, scratch.candidates.bits);
    grow(covering.tiny.ids, covering.tiny_rows, covering.tiny_words, covering.tiny_origins, covering.tiny_patterns);
    grow(covering.large.ids, covering.large_rows, covering.facets.ids, covering.fourth_points);
    grow(scratch.vertex_levels, scratch.colours[0], scratch.colours[1], scratch.colours[2]);
}

// The pixels that are kept of a 4x4, by the translucency and then by where its top left lies in the dither.
constexpr auto stipple_masks = [] {
    constexpr int pixels = tiny_side * tiny_side;
    std::array<std::array<int, pixels>, fully_translucent + 1> table{};
    for (int opacity = fully_translucent; auto& masks : table) {
        for (int origin = 0; int& mask : masks) {
            for (int i = 0; i < pixels; ++i) {
                const int threshold =
                    dither_threshold(origin % tiny_side + i % tiny_side, origin / tiny_side + i / tiny_side);
                mask |= int{threshold < opacity} << i;
            }
            ++origin;
        }
        --opacity;
    }
    return table;
}();

int stipple_mask(Point origin, int translucency) {
    const int in_dither = (origin.y & (tiny_side - 1)) * tiny_side + (origin.x & (tiny_side - 1));
    return stipple_masks[static_cast<std::size_t>(translucency)][static_cast<std::size_t>(in_dither)];
}

std::span<const std::int32_t> ids_in(const TriangleList& list) {
    return {list.ids.data(), static_cast<std::size_t>(list.count)};
}

int sixteenths(Fixed part) { return (std::clamp(part, 0_fx, 1_fx) * fully_translucent).round(); }

// One object on its way through the stages. The loops over its triangles are kept out of line, each with every register
// to itself, and take copies of what they read, which their stores cannot alias.
class ObjectPass {
public:
    ObjectPass(const Placement& placement, const FrameSetup& frame, GeometryScratch& scratch, Batch& batch)
        : placement_(placement),
          object_(*placement.object),
          mesh_(*placement.mesh),
          frame_(frame),
          space_(placement, frame.view),
          scratch_(scratch),
          batch_(batch),
          smooth_(frame.options.shading == Shading::gouraud && !object_.faceted),
          translucency_(fully_translucent - sixteenths(placement.opacity)) {}

    void run() {
        make_room(scratch_, mesh_);
        project_vertices();
        if (cull() == 0) return;
        light();
        if (scratch_.covering.tiny.count != 0) emit_tiny();
        if (scratch_.covering.large.count != 0) emit_large();
        for (int i = 0; i < scratch_.candidates.crossing.count; ++i) emit_clipped(i);
    }

private:
    void project_vertices() {
        const ViewVolume& view = frame_.view;
        if (const auto compact = CompactProjection::of(space_, view)) {
            project_compact(mesh_, *compact, view.grid(), scratch_.vertices);
        } else {
            project_precise(mesh_, PreciseProjection::of(space_, view), view.grid(), scratch_.vertices);
        }
    }

    // Counts the survivors.
    int cull() {
        Candidates& candidates = scratch_.candidates;
        CoveringTriangles& covering = scratch_.covering;
        select_candidates(mesh_, space_.eye(), scratch_.vertices, candidates);
        select_covering(candidates.inside, scratch_.vertices, space_.mirrored(), frame_.view.grid(), covering);
        const int survivors = covering.tiny.count + covering.large.count + candidates.crossing.count;
        batch_.counts.triangles += mesh_.triangle_count;
        batch_.counts.facing += candidates.facing_count;
        batch_.counts.clipped += candidates.crossing.count;
        batch_.counts.drawn += survivors;
        if (candidates.inside.count != 0) batch_.touched.mark(covering.box);
        return survivors;
    }

    // The tiny, then the large, then the crossing.
    std::span<const std::int32_t> list_survivors() {
        TriangleList& tiny = scratch_.covering.tiny;
        std::int32_t* end = tiny.ids.data() + tiny.count;
        end = std::ranges::copy(ids_in(scratch_.covering.large), end).out;
        end = std::ranges::copy(ids_in(scratch_.candidates.crossing), end).out;
        constexpr std::array<std::int32_t, 2 * max_lanes> spare_ids{};
        std::memcpy(end, spare_ids.data(), sizeof spare_ids);
        return {tiny.ids.data(), end};
    }

    void light() {
        ObjectLights& lights = scratch_.object_lights;
        frame_.lights.lights_on(placement_, space_, lights);
        const int glow_shade = (std::clamp(object_.glow, 0_fx, 1_fx) * brightest_shade).round();
        const ObjectPaint paint{object_.ramp, object_.team_ramp, glow_shade << level_bits};
        auto& [as, bs, cs] = scratch_.colours;
        if (smooth_) {
            shade_smooth(mesh_, lights, paint, list_survivors(), scratch_.vertex_levels.data(), scratch_.colours);
            colours_ = {as.data(), bs.data(), cs.data()};
        } else {
            shade_flat(mesh_, lights, paint, list_survivors(), scratch_.colours);
            colours_ = {as.data(), as.data(), as.data()};
        }
    }

    [[nodiscard]] bool is_reversed(std::int32_t id) const { return ((id & 1) != 0) != space_.mirrored(); }

    // The painter's algorithm gives a triangle one depth.
    [[nodiscard]] bool has_one_depth() const { return frame_.options.depth == DepthMethod::sort; }

    [[gnu::noinline]] void emit_tiny() {
        CoveringTriangles& covering = scratch_.covering;
        finish_tiny(scratch_.vertices, colours_, covering);
        const int count = covering.tiny.count;
        const std::int32_t* const words = covering.tiny_words.data();
        const std::int32_t* const origins = covering.tiny_origins.data();
        const std::int32_t* const rows = covering.tiny_rows.data();
        std::int32_t* const patterns = covering.tiny_patterns.data();
        if (translucency_ != 0) {
            for (int i = 0; i < count; ++i) patterns[i] &= pack({stipple_mask(unpack(origins[i]), translucency_), -1});
        }
        const Bins<TinyTriangle>::Adder bins(batch_.tiny);
        for (int i = 0; i < count; ++i) {
            const auto [first_row, last_row] = unpack(rows[i]);
            bins.add(first_row, last_row, [&](TinyTriangle& triangle) {
                triangle = {static_cast<PixelWord>(words[i]), origins[i], patterns[i]};
            });
        }
    }

    void list_facets() {
        CoveringTriangles& covering = scratch_.covering;
        if (!smooth_ && !has_one_depth()) {
            return join_quads(mesh_, scratch_.vertices, colours_[0] + covering.tiny.count, covering);
        }
        covering.facets.count = covering.large.count;
        for (std::size_t i = 0; const std::int32_t id : ids_in(covering.large)) {
            covering.facets.ids[i] = static_cast<std::int32_t>(i);
            covering.fourth_points[i++] = scratch_.vertices.points[static_cast<std::size_t>(id)];
        }
    }

    [[gnu::noinline]] void emit_large() {
        list_facets();
        const CoveringTriangles& covering = scratch_.covering;
        const std::int32_t* const ids = covering.large.ids.data();
        const std::int32_t* const rows = covering.large_rows.data();
        const std::int32_t* const fourth_points = covering.fourth_points.data();
        const std::int32_t* const points = scratch_.vertices.points.data();
        const std::int32_t* const depths = scratch_.vertices.depths.data();
        const auto [as, bs, cs] = colours_;
        const int first_survivor = covering.tiny.count;
        const std::int32_t even_flags = pack({0, translucency_}) | (is_reversed(0) ? Facet::reversed : 0);
        const bool smooth = smooth_;
        const bool one_depth = has_one_depth();
        const Bins<Facet>::Adder bins(batch_.large);
        for (const std::int32_t i : ids_in(covering.facets)) {
            const auto [first_row, last_row] = unpack(rows[i]);
            bins.add(first_row, last_row, [&, id = ids[i], survivor = first_survivor + i](Facet& facet) {
                std::memcpy(facet.points.data(), points + id, sizeof facet.points);
                std::memcpy(facet.depths.data(), depths + id, sizeof facet.depths);
                facet.points.back() = fourth_points[i];
                facet.surface = (even_flags ^ ((id & 1) * Facet::reversed)) | as[survivor];
                facet.colour_rises = 0;
                if (smooth) facet.set_colour_rises(bs[survivor] - as[survivor], cs[survivor] - as[survivor]);
                if (one_depth) facet.depths.fill(facet.mean_depth());
            });
        }
    }

    void emit_clipped(int index) {
        const ProjectedVertices& vertices = scratch_.vertices;
        const std::int32_t id = scratch_.candidates.crossing.ids[static_cast<std::size_t>(index)];
        const int survivor = scratch_.covering.tiny.count + scratch_.covering.large.count + index;
        const std::size_t swap = is_reversed(id) ? 1 : 0;
        ClipPolygon polygon;
        std::array<ScreenVertex, 3> projected;
        for (const std::size_t k : {std::size_t{0}, 1 + swap, 2 - swap}) {
            const std::size_t vertex = static_cast<std::size_t>(id) + k;
            ClipVertex corner = frame_.view.to_clip(space_.to_camera(vertex));
            corner.colour = colours_[k][survivor];
            projected[k] = {unpack(vertices.points[vertex]), vertices.depths[vertex], corner.colour};
            if (vertices.outcodes[vertex] == 0) corner.projected = &projected[k];
            polygon.add(corner);
        }
        if (frame_.view.is_beside_frame(polygon)) return;
        frame_.view.clip_to_triangles(polygon, [&](const auto&... corners) {
            Facet facet = Facet::triangle(corners..., translucency_);
            if (has_one_depth()) facet.depths.fill(facet.mean_depth());
            const Rect box = facet.box(frame_.view.grid());
            if (box.empty()) return;
            batch_.touched.mark(box);
            Bins<Facet>::Adder(batch_.large).add(box.y, box.bottom() - 1, [&](Facet& binned) { binned = facet; });
        });
    }

    const Placement& placement_;
    const Object& object_;
    const PackedMesh& mesh_;
    const FrameSetup& frame_;
    const ObjectSpace space_;
    GeometryScratch& scratch_;
    Batch& batch_;
    const bool smooth_;
    const int translucency_;
    std::array<const std::uint16_t*, 3> colours_{};  // Of each survivor, at each corner.
};

}  // namespace

void build_batch(std::span<const Placement* const> objects, const FrameSetup& frame, GeometryScratch& scratch,
                 Batch& batch) {
    batch.tiny.reset(frame.bands);
    batch.large.reset(frame.bands);
    batch.touched.reset(frame.view.grid().size);
    batch.counts = {};
    for (std::size_t i = 0; i < objects.size(); ++i) {
        // Sorting by depth has scattered the objects, which would each miss the cache.
        if (i + 2 < objects.size()) {
            __builtin_prefetch(objects[i + 2]);
            __builtin_prefetch(objects[i + 1]->object);
            __builtin_prefetch(&objects[i + 1]->object->faceted);
        }
        ObjectPass(*objects[i], frame, scratch, batch).run();
    }
}

}  // namespace farplane::render
