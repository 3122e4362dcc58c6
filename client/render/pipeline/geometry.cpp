#include "client/render/pipeline/geometry.hpp"

namespace farplane::render {
namespace {

void make_room(GeometryScratch& scratch, const PackedMesh& mesh) {
    const auto size = static_cast<std::size_t>(std::max(mesh.vertex_count, mesh.triangle_count) + max_lanes);
    if (scratch.levels.size() >= size) return;
    const auto grow = [size](auto&... columns) { (columns.resize(size), ...); };
    grow(scratch.vertices.xy, scratch.vertices.depth, scratch.outcodes, scratch.levels);
    grow(scratch.facing.ids, scratch.facing.corners[0], scratch.facing.corners[1], scratch.facing.corners[2]);
    grow(scratch.covering.tiny_ids, scratch.covering.tiny_origins, scratch.covering.tiny_masks,
         scratch.covering.large_ids);
}

// The pixels that an opacity keeps of a 4x4, by the opacity and then by where its top left lies in the dither.
constexpr auto stipple_masks = [] {
    constexpr int pixels = tiny_side * tiny_side;
    std::array<std::array<int, pixels>, fully_opaque> table{};
    for (int opacity = 0; auto& masks : table) {
        for (int origin = 0; int& mask : masks) {
            for (int i = 0; i < pixels; ++i) {
                const int threshold =
                    dither_threshold(origin % tiny_side + i % tiny_side, origin / tiny_side + i / tiny_side);
                mask |= int{threshold < opacity} << i;
            }
            ++origin;
        }
        ++opacity;
    }
    return table;
}();

int stipple_mask(Point origin, int opacity) {
    const int in_dither = (origin.y & (tiny_side - 1)) * tiny_side + (origin.x & (tiny_side - 1));
    return stipple_masks[static_cast<std::size_t>(opacity)][static_cast<std::size_t>(in_dither)];
}

// One object on its way through the stages. The loops over its triangles are kept out of line, each with every register
// to itself.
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
          smooth_(frame.options.shading == Shading::gouraud && !object_.faceted) {}

    void run() {
        make_room(scratch_, mesh_);
        cull_back_faces();
        project_vertices();
        fetch_corners();
        select_covering(scratch_.facing, frame_.view.grid(), scratch_.covering);
        if (survivors() == 0) return;
        light();
        if (smooth_) {
            emit<Shading::gouraud>();
        } else {
            emit<Shading::flat>();
        }
    }

private:
    [[nodiscard]] int survivors() const {
        return scratch_.covering.tiny_count + scratch_.covering.large_count +
               static_cast<int>(scratch_.crossing.size());
    }

    void cull_back_faces() {
        select_facing(mesh_, space_.eye(), scratch_.facing);
        batch_.counts.triangles += mesh_.triangle_count;
        batch_.counts.facing += scratch_.facing.count;
    }

    void project_vertices() {
        scratch_.crossing.clear();
        if (const auto projection = space_.compact_projection()) {
            project_compact(mesh_, *projection, scratch_.vertices);
        } else if (!project_exactly()) {
            set_aside_crossing();
        }
    }

    [[nodiscard]] ClipVertex clip_vertex(std::size_t index) const {
        return frame_.view.to_clip(space_.to_camera(mesh_.exact_offsets[index]));
    }

    // In 64 bits, with a divide for each vertex. True if all are inside the guard band.
    [[gnu::noinline]] bool project_exactly() {
        const ViewVolume view = frame_.view;  // Copies, which the stores cannot alias.
        const ObjectSpace space = space_;
        std::uint8_t* const outcodes = scratch_.outcodes.data();
        std::int32_t* const xy = scratch_.vertices.xy.data();
        std::int32_t* const depths = scratch_.vertices.depth.data();
        unsigned any_outside = 0;
        for (std::size_t i = 0; const Vec3 offset : mesh_.exact_offsets) {
            const ClipVertex vertex = view.to_clip(space.to_camera(offset));
            const unsigned outcode = view.outcode(vertex);
            outcodes[i] = static_cast<std::uint8_t>(outcode);
            any_outside |= outcode;
            if (outcode == 0) {
                const ScreenVertex projected = view.project(vertex);
                xy[i] = pack(projected.at);
                depths[i] = projected.depth;
            }
            ++i;
        }
        return any_outside == 0;
    }

    // Of the triangles that leave the guard band, drops those wholly beyond one plane and keeps the rest to be clipped.
    void set_aside_crossing() {
        TriangleList& list = scratch_.facing;
        const std::uint8_t* const outcodes = scratch_.outcodes.data();
        auto kept = list.ids.begin();
        for (const std::int32_t id : std::span(list.ids.data(), static_cast<std::size_t>(list.count))) {
            const auto [a, b, c] = mesh_.triangles[static_cast<std::size_t>(id)].corners;
            if ((outcodes[a] | outcodes[b] | outcodes[c]) == 0) {
                *kept++ = id;
            } else if ((outcodes[a] & outcodes[b] & outcodes[c]) == 0) {
                scratch_.crossing.push_back(id);
            }
        }
        list.count = static_cast<int>(kept - list.ids.begin());
        batch_.counts.clipped += static_cast<int>(scratch_.crossing.size());
    }

    // Plain loads are quicker at this than any SIMD gather.
    [[gnu::noinline]] void fetch_corners() {
        const PackedTriangle* const triangles = mesh_.triangles.data();
        const std::int32_t* const xy = scratch_.vertices.xy.data();
        const std::int32_t* const ids = scratch_.facing.ids.data();
        auto [as, bs, cs] = scratch_.facing.corner_arrays();
        if (space_.mirrored()) std::swap(bs, cs);
        for (int i = 0, count = scratch_.facing.count; i < count; ++i) {
            const auto [a, b, c] = triangles[ids[i]].corners;
            as[i] = xy[a];
            bs[i] = xy[b];
            cs[i] = xy[c];
        }
    }

    // Flat shading lights only the survivors: the tiny, then the large, then the crossing.
    void light() {
        frame_.lights.lights_on(placement_, space_, scratch_.object_lights);
        batch_.counts.drawn += survivors();
        std::int32_t* const levels = scratch_.levels.data();
        if (smooth_) {
            light_samples(scratch_.object_lights, mesh_.at_vertices, nullptr, mesh_.vertex_count, levels);
            return;
        }

        CoveringTriangles& covering = scratch_.covering;
        auto end = std::copy_n(covering.large_ids.begin(), covering.large_count,
                               covering.tiny_ids.begin() + covering.tiny_count);
        end = std::ranges::copy(scratch_.crossing, end).out;
        std::fill_n(end, max_lanes, 0);
        light_samples(scratch_.object_lights, mesh_.at_triangles, covering.tiny_ids.data(), survivors(), levels);
    }

    // A triangle's colour, and its vertices and their levels in the order that is clockwise on the screen.
    struct LitTriangle {
        mesh::Ramp ramp;
        std::array<std::size_t, 3> corners;
        std::array<std::int32_t, 3> levels;
    };

    // Hands out the survivors one by one, in the order in which they were lit.
    template <Shading shading>
    class LitTriangleReader {
    public:
        explicit LitTriangleReader(const ObjectPass& pass)
            : triangles_(pass.mesh_.triangles.data()),
              levels_(pass.scratch_.levels.data()),
              second_(pass.space_.mirrored() ? 2 : 1),
              ramp_(pass.object_.ramp),
              team_ramp_(pass.object_.team_ramp),
              glow_((std::clamp(pass.object_.glow, 0_fx, 1_fx) * brightest_shade).round() << level_bits) {}

        LitTriangle next(std::int32_t id) {
            const PackedTriangle& triangle = triangles_[id];
            const std::size_t a = triangle.corners[0];
            const std::size_t b = triangle.corners[second_];
            const std::size_t c = triangle.corners[3 - second_];
            const auto level = [&](std::size_t vertex) {
                const std::int32_t lit = shading == Shading::gouraud ? levels_[vertex] : *levels_;
                const bool glows = triangle.finish == mesh::Finish::glow;
                const std::int32_t toned = (glows ? glow_ : lit) * triangle.tone / mesh::full_tone;
                return shading == Shading::gouraud && !glows ? toned : shift_rounding(toned, level_bits) << level_bits;
            };
            const LitTriangle result{ramp_.value_or(triangle.finish == mesh::Finish::team ? team_ramp_ : triangle.ramp),
                                     {a, b, c},
                                     {level(a), level(b), level(c)}};
            if (shading == Shading::flat) ++levels_;
            return result;
        }

    private:
        const PackedTriangle* triangles_;
        const std::int32_t* levels_;
        std::size_t second_;
        std::optional<mesh::Ramp> ramp_;
        mesh::Ramp team_ramp_;
        std::int32_t glow_;
    };

    template <Shading shading>
    void emit() {
        const Surface surface{
            .opacity = static_cast<std::uint8_t>((std::clamp(placement_.opacity, 0_fx, 1_fx) * fully_opaque).round()),
            .one_depth = frame_.options.depth == DepthMethod::sort};
        if (surface.opacity != fully_opaque) stipple_tiny(surface.opacity);
        // The reader goes in and comes back by value, so that each loop can keep it in registers.
        const LitTriangleReader<shading> after_tiny = emit_tiny(LitTriangleReader<shading>(*this));
        LitTriangleReader<shading> reader = emit_large(after_tiny, surface);
        for (const std::int32_t id : scratch_.crossing) emit_clipped(reader.next(id), surface);
    }

    void stipple_tiny(int opacity) {
        CoveringTriangles& covering = scratch_.covering;
        for (std::size_t i = 0; i < static_cast<std::size_t>(covering.tiny_count); ++i) {
            covering.tiny_masks[i] &= stipple_mask(unpack(covering.tiny_origins[i]), opacity);
        }
    }

    template <typename Reader>
    [[gnu::noinline]] Reader emit_tiny(Reader reader) {
        const std::int32_t* const ids = scratch_.covering.tiny_ids.data();
        const std::int32_t* const origins = scratch_.covering.tiny_origins.data();
        const std::int32_t* const masks = scratch_.covering.tiny_masks.data();
        const std::int32_t* const depths = scratch_.vertices.depth.data();
        Bins<TinyTriangle>& bins = batch_.tiny;
        for (int i = 0, count = scratch_.covering.tiny_count; i < count; ++i) {
            const LitTriangle lit = reader.next(ids[i]);
            const Point origin = unpack(origins[i]);
            const auto mask = static_cast<std::uint16_t>(masks[i]);
            const auto level = static_cast<unsigned>((lit.levels[0] + lit.levels[1] + lit.levels[2]) / 3);
            const PixelWord depth =
                depth_word(mean_depth(depths[lit.corners[0]], depths[lit.corners[1]], depths[lit.corners[2]]));
            const auto last_bit = std::bit_width(mask | 1U) - 1;  // stippling may have emptied the mask
            const int last_row = origin.y + static_cast<int>(last_bit / tiny_side);
            bins.add(origin.y, last_row, [&](TinyTriangle& triangle) {
                triangle = {.word = (depth & ~colour_mask) | palette_index(lit.ramp, 0) | (level >> level_bits),
                            .x = static_cast<std::int16_t>(origin.x),
                            .y = static_cast<std::int16_t>(origin.y),
                            .mask = mask,
                            .shade_fraction = static_cast<std::uint8_t>(level)};
            });
        }
        return reader;
    }

    template <typename Reader>
    [[gnu::noinline]] Reader emit_large(Reader reader, Surface surface) {
        const std::int32_t* const xy = scratch_.vertices.xy.data();
        const std::int32_t* const depths = scratch_.vertices.depth.data();
        const SubpixelGrid grid = frame_.view.grid();
        for (const std::int32_t id :
             std::span(scratch_.covering.large_ids.data(), static_cast<std::size_t>(scratch_.covering.large_count))) {
            const LitTriangle lit = reader.next(id);
            const auto vertex = [&](std::size_t k) {
                return ScreenVertex{unpack(xy[lit.corners[k]]), depths[lit.corners[k]], lit.levels[k]};
            };
            surface.ramp = lit.ramp;
            add_triangle(vertex(0), vertex(1), vertex(2), surface, grid);
        }
        return reader;
    }

    void emit_clipped(const LitTriangle& lit, Surface surface) {
        ClipPolygon polygon;
        for (std::size_t k = 0; k < 3; ++k) {
            ClipVertex corner = clip_vertex(lit.corners[k]);
            corner.level = lit.levels[k];
            polygon.add(corner);
        }
        surface.ramp = lit.ramp;
        frame_.view.clip_to_triangles(
            polygon, [&](const auto&... corners) { add_triangle(corners..., surface, frame_.view.grid()); });
    }

    [[gnu::always_inline]] void add_triangle(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c,
                                             Surface surface, const SubpixelGrid& grid) {
        const TriangleSetup setup(a, b, c, grid);
        if (!setup.visible()) return;
        const auto write = [&](Triangle& triangle) __attribute__((always_inline)) { setup.write(surface, triangle); };
        batch_.large.add(setup.top(), setup.bottom() - 1, write);
    }

    const Placement& placement_;
    const Object& object_;
    const PackedMesh& mesh_;
    const FrameSetup& frame_;
    const ObjectSpace space_;
    GeometryScratch& scratch_;
    Batch& batch_;
    const bool smooth_;
};

}  // namespace

void build_batch(std::span<const Placement* const> objects, const FrameSetup& frame, GeometryScratch& scratch,
                 Batch& batch) {
    batch.tiny.reset(frame.bands);
    batch.large.reset(frame.bands);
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
