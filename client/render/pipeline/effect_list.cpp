#include "client/render/pipeline/effect_list.hpp"

#include "client/render/pipeline/radix_sort.hpp"

namespace farplane::render {
namespace {

// In subpixels: as wide as any frame.
constexpr std::int64_t widest_line = guard_band;

std::int32_t level_of(int shade) { return std::clamp(shade, 0, brightest_shade) << level_bits; }

std::int32_t lifted_depth(std::int64_t z, Fixed lift, const ViewVolume& view) {
    const std::int64_t lifted = view.clamp_to_view(z - lift.raw);
    return view.depth_at(lifted, Reciprocal(view.viewport().divisor(lifted)));
}

// Half of a width on the screen, in subpixels.
int half_line_width(Fixed width, std::int64_t z, const ViewVolume& view) {
    const std::int64_t subpixels = view.subpixels_across(width.raw, view.clamp_to_view(z));
    return static_cast<int>(std::clamp<std::int64_t>(subpixels, 1 << view.grid().bits, widest_line) / 2);
}

ScreenVertex moved(ScreenVertex vertex, Point by) {
    vertex.at = vertex.at + by;
    return vertex;
}

// Of a flat convex quad, whose corners are in order round it.
bool is_one_facet(const std::array<ScreenVertex, 4>& quad) {
    const auto [leftmost, rightmost] =
        std::ranges::minmax_element(quad, {}, [](const ScreenVertex& v) { return std::pair(v.at.x, v.at.y); });
    return std::abs(rightmost - leftmost) == 2 && std::ranges::all_of(quad, in_guard_band, &ScreenVertex::at);
}

}  // namespace

void EffectList::build(const Scene& scene, const ViewVolume& view, BandLayout bands) {
    effects_.clear();
    order_.clear();
    touched_.reset(view.grid().size);
    for (const Polygon& polygon : scene.polygons) add(polygon, view);
    for (const Line& line : scene.lines) add(line, view);
    for (const Glow& glow : scene.glows) add(glow, view);

    radix_sort(order_, scratch_);
    bins_.reset(bands);
    const Bins<const Effect*>::Adder bins(bins_);
    for (const Entry& entry : order_) {
        bins.add(entry.first_row, entry.last_row, [&](const Effect*& slot) { slot = &effects_[entry.index]; });
    }
}

void EffectList::add(const Glow& glow, const ViewVolume& view) {
    const Viewport& viewport = view.viewport();
    const WideVec3 point = viewport.to_camera(glow.position);
    if (glow.brightness <= 0_fx || !view.between_near_and_far(point.z, 0)) return;
    const ScreenPoint centre = *viewport.project_camera(point);

    // With a smaller radius it could fall between pixels.
    constexpr Fixed smallest = 0.75_fx;
    constexpr Fixed largest = 12000_fx;
    const std::int64_t subpixels = view.subpixels_across(glow.radius.raw, point.z);
    const Fixed across = Fixed::ratio(saturate(subpixels), 1 << view.grid().bits);
    const Fixed radius_x = std::clamp(std::max(across, glow.min_pixels), smallest, largest);
    const Fixed radius_y = std::clamp(radius_x / viewport.camera().lens.pixel_aspect, smallest, largest);

    const Point first{(centre.x - radius_x).round(), (centre.y - radius_y).round()};
    const Point end{(centre.x + radius_x).round(), (centre.y + radius_y).round()};
    const Rect box = intersection({first.x, first.y, end.x - first.x, end.y - first.y},
                                  {0, 0, viewport.size().width, viewport.size().height});
    if (box.empty()) return;

    using Radii = FixedPoint<Disc::radius_bits>;
    const auto radii = [](Fixed pixels, Fixed radius) { return Radii::ratio(pixels.raw, radius.raw).raw; };
    const std::int32_t depth = lifted_depth(point.z, glow.lift, view);
    keep(Disc{.box = box,
              .offset = {radii(Fixed::from_int(box.x) + 0.5_fx - centre.x, radius_x),
                         radii(Fixed::from_int(box.y) + 0.5_fx - centre.y, radius_y)},
              .step = {radii(1_fx, radius_x), radii(1_fx, radius_y)},
              .depth = depth_word(depth),
              .ramp = glow.ramp,
              .shape = glow.shape,
              .peak_level = (std::min(glow.brightness, 4_fx) * level_of(brightest_shade)).round()},
         depth, box);
}

// A line is a quad. It widens straight up or straight across, so at one pixel wide it is Bresenham's line.
void EffectList::add(const Line& line, const ViewVolume& view) {
    const WideVec3 start = view.viewport().to_camera(line.from);
    const WideVec3 finish = view.viewport().to_camera(line.to);
    const WideVec3 half = shift_down(finish - start, 1);
    if (!view.may_see(start + half, std::abs(half.x) + std::abs(half.y) + std::abs(half.z) + line.width.raw)) return;

    ClipPolygon segment;
    for (const auto& [point, shade] : {std::pair(start, line.from_shade), std::pair(finish, line.to_shade)}) {
        ClipVertex end = view.to_clip(point);
        end.colour = fine_colour(line.ramp, level_of(shade));
        segment.add(end);
    }
    view.clip(segment);
    if (segment.corners().empty()) return;

    // The clipper gives a cut end twice, once for each side of the flat polygon.
    const ClipVertex& first = segment.corners().front();
    const ClipVertex& last = *std::ranges::max_element(segment.corners(), {}, [&](const ClipVertex& v) {
        return std::tie(first.x, first.y, first.z) != std::tie(v.x, v.y, v.z);
    });
    ScreenVertex from = view.project(first);
    ScreenVertex to = view.project(last);
    if (line.lift != 0_fx) {
        from.depth = lifted_depth(first.z, line.lift, view);
        to.depth = lifted_depth(last.z, line.lift, view);
    }

    const Point along = to.at - from.at;
    const bool steep = std::abs(along.y) > std::abs(along.x);
    const auto side = [&](const ClipVertex& end) {
        const int half = half_line_width(line.width, end.z, view);
        return steep ? Point{half, 0} : Point{0, half};
    };

    // Half a pixel more at each end, so that a line seen end on still shows.
    const int run = std::max({std::abs(along.x), std::abs(along.y)});
    const int half_pixel = 1 << (view.grid().bits - 1);
    const Point cap = run == 0 ? Point{half_pixel, 0} : Point{along.x * half_pixel / run, along.y * half_pixel / run};
    const Point near_side = side(first);
    const Point far_side = side(last);
    const std::array quad{moved(from, near_side - cap), moved(to, far_side + cap), moved(to, cap - far_side),
                          moved(from, Point{} - near_side - cap)};
    if (is_one_facet(quad)) {
        // The wider end has two of the three corners that give the gradients.
        const bool starts_wider = near_side.x + near_side.y >= far_side.x + far_side.y;
        const std::size_t first_corner = starts_wider ? 0 : 2;
        const std::size_t opposite = 2 - first_corner;
        add_facet(quad[first_corner], quad[1], quad[3], quad[opposite].at, line.blend, view.grid());
    } else {
        view.clip_to_triangles(quad,
                               [&](const auto&... corners) { add_triangle(corners..., line.blend, view.grid()); });
    }
}

void EffectList::add(const Polygon& polygon, const ViewVolume& view) {
    ClipPolygon outline;
    for (std::size_t i = 0; i < static_cast<std::size_t>(polygon.corner_count); ++i) {
        ClipVertex corner = view.to_clip(view.viewport().to_camera(polygon.corners[i]));
        corner.colour = fine_colour(polygon.ramp, level_of(polygon.shades[i]));
        outline.add(corner);
    }
    view.clip_to_triangles(outline,
                           [&](const auto&... corners) { add_triangle(corners..., polygon.blend, view.grid()); });
}

void EffectList::add_triangle(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c, Blend blend,
                              const SubpixelGrid& grid) {
    add_facet(a, b, c, a.at, blend, grid);
}

void EffectList::add_facet(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c, Point fourth,
                           Blend blend, const SubpixelGrid& grid) {
    Facet facet = Facet::triangle(a, b, c);
    facet.points.back() = pack(fourth);
    if (doubled_area(a.at, b.at, c.at) < 0) facet.surface |= Facet::reversed;
    const Rect box = facet.box(grid);
    if (!box.empty()) keep(BlendedFacet{facet, blend}, facet.mean_depth(), box);
}

void EffectList::keep(const Effect& effect, std::int32_t depth, Rect box) {
    order_.push_back({depth_word(depth), static_cast<std::uint32_t>(effects_.size()), box.y, box.bottom() - 1});
    touched_.mark(box);
    effects_.push_back(effect);
}

}  // namespace farplane::render
