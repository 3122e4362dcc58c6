#include "client/render/pipeline/facet.hpp"
#include "client/render/pipeline/lighting.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/lighting_kernel.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/shorts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

// Normals, directions, cosines and positions are 1.15 fractions.

HWY_INLINE Shorts positive(Shorts v) { return hn::Max(v, splat_short(0)); }

// From 3.13, the format of a product of two 2.14 numbers, to a fraction.
constexpr int product_bits = 2 * lane_bits - fraction_bits;
HWY_INLINE Shorts to_fraction(Shorts product) {
    constexpr int largest = (1 << product_bits) - 1;
    return hn::ShiftLeft<fraction_bits - product_bits>(hn::Clamp(product, splat_short(-largest), splat_short(largest)));
}

// A boost is the power of two that brings a 2.14 length up to between 1/2 and 1, so that its square keeps its
// precision.
int boost_for(std::int32_t length) { return 1 << std::max(0, -excess_bits(length | 1, lane_bits)); }

// For the longest component. Each half of each byte looks up the boost that the byte would need, and the least wins.
HWY_INLINE Shorts boost_for(const Vectors& v) {
    constexpr hn::Repartition<std::uint8_t, decltype(shorts)> bytes;
    constexpr hn::RebindToUnsigned<decltype(shorts)> pairs;
    alignas(16) static constexpr std::uint8_t for_upper_half[]{128, 8, 4, 4, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1};
    alignas(16) static constexpr std::uint8_t for_lower_half[]{128, 128, 64, 64, 32, 32, 32, 32,
                                                               16,  16,  16, 16, 16, 16, 16, 16};
    const Shorts longest =
        hn::Min(hn::Max(hn::Max(hn::Abs(v.x), hn::Abs(v.y)), hn::Abs(v.z)), splat_short(lane_one - 1));
    const Shorts filled = hn::ShiftLeft<16 - lane_bits>(longest) | splat_short(4);
    const auto look_up = [&](const std::uint8_t* table, Shorts halves) HWY_ATTR {
        return hn::TableLookupBytes(hn::LoadDup128(bytes, table), hn::BitCast(bytes, halves & splat_short(0x0F0F)));
    };
    const auto by_byte = hn::BitCast(
        pairs, hn::Min(look_up(for_upper_half, hn::ShiftRight<4>(filled)), look_up(for_lower_half, filled)));
    const Shorts by_high_byte = hn::BitCast(shorts, hn::ShiftRight<8>(by_byte));
    const Shorts by_low_byte = hn::BitCast(shorts, hn::ShiftLeft<8>(by_byte));
    return hn::Max(by_high_byte, hn::IfThenElseZero(longest < splat_short(lane_one >> 8), by_low_byte));
}

HWY_INLINE Vectors boosted(const Vectors& v, Shorts boost) { return {v.x * boost, v.y * boost, v.z * boost}; }

// One over the square root of a 3.13 number from 1/4 to 4, in 2.14 and to a part in a thousand.
HWY_INLINE Shorts inverse_root(Shorts squared) {
    // As a fraction, u is from 1/4 to 1. The best parabola is within 2.4%, and one Newton step squares that.
    constexpr std::array<std::int32_t, 3> parabola{21880, 26914, 13424};  // p0 - p1 u + p2 u^2, in 3.13
    const ShortMask under_one = squared < splat_short(1 << product_bits);
    const Shorts u = hn::IfThenElse(under_one, hn::ShiftLeft<2>(squared), squared);
    const Shorts slope = splat_short(parabola[1]) - times(splat_short(parabola[2]), u);
    const Shorts guess = splat_short(parabola[0]) - times(slope, u);
    const Shorts root = times(guess, u);
    const Shorts half_error = hn::ShiftLeft<2>(splat_short(1 << (product_bits - 1)) - times(root + root, guess));
    const Shorts better = guess + times(guess, half_error);
    return hn::SaturatedAdd(better, hn::IfThenElseZero(under_one, better));
}

HWY_INLINE Vectors normalised(const Vectors& v) {
    const Vectors large = boosted(v, boost_for(v));
    const Vectors unit = times(large, inverse_root(dot(large, large)));
    return {to_fraction(unit.x), to_fraction(unit.y), to_fraction(unit.z)};
}

HWY_INLINE Vectors transformed(const Vectors& v, const LaneMatrix& m) {
    return {dot(v, splat_short({m[0].x, m[1].x, m[2].x})), dot(v, splat_short({m[0].y, m[1].y, m[2].y})),
            dot(v, splat_short({m[0].z, m[1].z, m[2].z}))};
}

// The places where light is worked out.
struct Samples {
    Vectors position;
    Vectors normal;
};

HWY_INLINE Vectors toward(const LocalPoint& place, const Samples& samples) {
    return difference(splat_short(place.position), times(samples.position, splat_short(place.object_radius)));
}

// Each term below is an intensity.

// The boosted lengths that a near light's term comes from. The falloff is half^2 / (half^2 + distance^2).
struct LightPath {
    Shorts along_normal;
    Shorts distance_squared;
    Shorts half;  // This and the next share a boost, which the larger of the two lengths sets.
    Shorts sum_of_squares;
};

HWY_INLINE LightPath path_from(const LocalPoint& light, const Samples& samples) {
    const Vectors offset = toward(light, samples);
    const Shorts boost = boost_for(offset);
    const Vectors direction = boosted(offset, boost);
    const Shorts shared_boost = hn::Min(boost, splat_short(boost_for(light.size)));
    const Vectors distance = boosted(offset, shared_boost);
    const Shorts half = splat_short(light.size) * shared_boost;
    return {positive(dot(direction, samples.normal)), dot(direction, direction), half,
            hn::SaturatedAdd(dot(distance, distance), times(half, half))};
}

// Two short loops keep the processor busier than one long one, as each step waits for the one before.
HWY_INLINE Shorts from_near_lights(std::span<const NearLight> lights, const Samples& samples) {
    std::array<LightPath, 8> paths;
    Shorts sum = splat_short(0);
    while (!lights.empty()) {
        const std::size_t count = std::min(lights.size(), paths.size());
        for (std::size_t i = 0; i < count; ++i) paths[i] = path_from(lights[i].place, samples);
        for (std::size_t i = 0; i < count; ++i) {
            const LightPath& path = paths[i];
            const Shorts cosine = to_fraction(times(path.along_normal, inverse_root(path.distance_squared)));
            const Shorts root_of_falloff = to_fraction(times(path.half, inverse_root(path.sum_of_squares)));
            const Shorts arriving = times(splat_short(lights[i].intensity), cosine);
            sum = hn::SaturatedAdd(sum, times(arriving, times(root_of_falloff, root_of_falloff)));
        }
        lights = lights.subspan(count);
    }
    return sum;
}

// Phong's: the cosine between the mirrored sunbeam and the eye, to the 16th power.
HWY_INLINE Shorts highlight(const ObjectLights& lights, const Samples& samples, Shorts sun_cosine) {
    const Vectors eye = normalised(toward(lights.eye, samples));
    const Shorts half_cosine = hn::SaturatedSub(times(sun_cosine, dot(samples.normal, eye)),
                                                hn::ShiftRight<1>(dot(splat_short(lights.toward_sun), eye)));
    Shorts power = positive(hn::SaturatedAdd(half_cosine, half_cosine));
    for (int squaring = 0; squaring < 4; ++squaring) power = times(power, power);
    return hn::IfThenElseZero(sun_cosine > splat_short(0), times(splat_short(lights.specular), power));
}

HWY_INLINE ShortMask in_shadow(const LocalPoint& body, const Vectors& sun, const Samples& samples) {
    const Vectors offset = toward(body, samples);
    const Shorts ahead = dot(offset, sun);
    const Vectors miss = difference(offset, times(sun, ahead));  // from the sunbeam to the centre

    const Shorts radius = splat_short(body.size);
    const Shorts boost = splat_short(boost_for(body.size));
    const auto squared = [&](Shorts length) HWY_ATTR {
        const Shorts large = hn::Min(hn::Abs(length), radius) * boost;
        return times(large, large);
    };
    const ShortMask meets_beam = squared(miss.x) + squared(miss.y) + squared(miss.z) < squared(radius);
    return hn::And(ahead > splat_short(0), meets_beam);
}

HWY_INLINE Shorts from_sun(const ObjectLights& lights, const Samples& samples) {
    const Vectors sun = splat_short(lights.toward_sun);
    const Shorts cosine = positive(dot(samples.normal, sun));
    Shorts light = times(splat_short(lights.sun), cosine);
    if (lights.specular != 0) light = hn::SaturatedAdd(light, highlight(lights, samples, cosine));
    for (const LocalPoint& body : lights.shadows) light = hn::IfThenZeroElse(in_shadow(body, sun, samples), light);
    return light;
}

// The one lighting function: the level of each sample, given in the mesh's own space.
HWY_INLINE Shorts levels_at(Samples samples, const ObjectLights& lights) {
    samples.normal = transformed(samples.normal, lights.normals);
    if (lights.normalise) samples.normal = normalised(samples.normal);
    const bool needs_position = !lights.near_lights.empty() || !lights.shadows.empty() || lights.specular != 0;
    if (needs_position) samples.position = transformed(samples.position, lights.positions);

    Shorts intensity = hn::SaturatedAdd(splat_short(lights.ambient), from_sun(lights, samples));
    for (const LaneVec3 light : lights.distant_lights) {
        intensity = hn::SaturatedAdd(intensity, positive(dot(splat_short(light), samples.normal)));
    }
    intensity = hn::SaturatedAdd(intensity, from_near_lights(lights.near_lights, samples));
    intensity = hn::Min(positive(intensity), splat_short(1 << intensity_bits));
    return times(intensity, splat_short(brightest_shade << (fraction_bits + level_bits - intensity_bits)));
}

// The two halves of one word of each of a vector of triangles.
struct Halves {
    Shorts low;
    Shorts high;
};

// `row(id)` points at four words of a triangle.
HWY_INLINE std::array<Halves, 4> load_rows(const std::int32_t* ids, const auto& row) {
    const auto even = load_transposed([&](int lane) { return row(ids[2 * lane]); });
    const auto odd = load_transposed([&](int lane) { return row(ids[2 * lane + 1]); });
    const auto halves = [&](std::size_t word) HWY_ATTR {
        const auto as_shorts = [](Ints v) HWY_ATTR { return hn::BitCast(shorts, v); };
        return Halves{hn::OddEven(as_shorts(hn::ShiftLeft<16>(odd[word])), as_shorts(even[word])),
                      hn::OddEven(as_shorts(odd[word]), as_shorts(high_half(even[word])))};
    };
    return {halves(0), halves(1), halves(2), halves(3)};
}

HWY_INLINE std::array<Halves, 4> load_faces(const PackedMesh& mesh, const std::int32_t* ids) {
    return load_rows(ids, [faces = mesh.faces.data()](std::int32_t id) { return faces[id].normal_and_centre.data(); });
}

// From levels to fine colours, for a vector of faces.
class Painter {
public:
    HWY_INLINE Painter(const Halves& material, const ObjectPaint& paint)
        : tone_(material.low), glow_(splat_short(paint.glow_level)) {
        const Shorts finish = material.high & splat_short(level_fraction);
        const auto has = [&](mesh::Finish wanted) HWY_ATTR { return finish == splat_short(static_cast<int>(wanted)); };
        const auto darkest = [](mesh::Ramp ramp) HWY_ATTR { return splat_short(fine_colour(ramp, 0)); };
        glows_ = has(mesh::Finish::glow);
        ramp_ = paint.ramp ? darkest(*paint.ramp)
                           : hn::IfThenElse(has(mesh::Finish::team), darkest(paint.team_ramp), material.high - finish);
    }

    // To the nearest whole shade.
    [[nodiscard]] HWY_INLINE Shorts flat(Shorts level) const {
        const Shorts toned = times(hn::IfThenElse(glows_, glow_, level), tone_);
        return ramp_ + hn::AndNot(splat_short(level_fraction), toned + splat_short(1 << (level_bits - 1)));
    }

    [[nodiscard]] HWY_INLINE Shorts smooth(Shorts level) const {
        return hn::IfThenElse(glows_, flat(glow_), ramp_ + times(level, tone_));
    }

private:
    static constexpr int level_fraction = (1 << level_bits) - 1;

    Shorts tone_;
    Shorts glow_;
    Shorts ramp_;
    ShortMask glows_;
};

HWY_INLINE void store_colours(Shorts colours, LaneArray<std::uint16_t>& to, std::size_t i) {
    store(colours, reinterpret_cast<std::int16_t*>(to.data() + i));
}

void shade_flat(const PackedMesh& mesh, const ObjectLights& lights, const ObjectPaint& paint,
                std::span<const std::int32_t> ids, CornerColours& colours) {
    for (std::size_t i = 0; i < ids.size(); i += short_lanes) {
        const auto [x, y, z, material] = load_faces(mesh, ids.data() + i);
        const Shorts level = levels_at({{x.high, y.high, z.high}, {x.low, y.low, z.low}}, lights);
        store_colours(Painter(material, paint).flat(level), colours[0], i);
    }
}

void shade_smooth(const PackedMesh& mesh, const ObjectLights& lights, const ObjectPaint& paint,
                  std::span<const std::int32_t> ids, std::int32_t* levels, CornerColours& colours) {
    const VectorReader positions(mesh.positions);
    const VectorReader normals(mesh.vertex_normals);
    for (int i = 0; i < mesh.strip_length; i += short_lanes) {
        const auto [first, second] = widened(levels_at({positions.at(i), normals.at(i)}, lights));
        store(first, levels + i);
        store(second, levels + i + lanes);
    }
    for (std::size_t i = 0; i < ids.size(); i += short_lanes) {
        const Painter painter(load_faces(mesh, ids.data() + i).back(), paint);
        const auto [a, b, c, unused] = load_rows(ids.data() + i, [levels](std::int32_t id) { return levels + id; });
        store_colours(painter.smooth(a.low), colours[0], i);
        store_colours(painter.smooth(b.low), colours[1], i);
        store_colours(painter.smooth(c.low), colours[2], i);
    }
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(shade_flat);
HWY_EXPORT(shade_smooth);

void shade_flat(const PackedMesh& mesh, const ObjectLights& lights, const ObjectPaint& paint,
                std::span<const std::int32_t> ids, CornerColours& colours) {
    HWY_DYNAMIC_DISPATCH(shade_flat)(mesh, lights, paint, ids, colours);
}

void shade_smooth(const PackedMesh& mesh, const ObjectLights& lights, const ObjectPaint& paint,
                  std::span<const std::int32_t> ids, std::int32_t* levels, CornerColours& colours) {
    HWY_DYNAMIC_DISPATCH(shade_smooth)(mesh, lights, paint, ids, levels, colours);
}

}  // namespace farplane::render
#endif
