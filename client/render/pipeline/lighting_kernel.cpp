#include "client/render/pipeline/lighting.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/lighting_kernel.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

// Divides by the square root of a number below 2^30, to a part in a thousand.
class InverseRoot {
public:
    HWY_INLINE explicit InverseRoot(Ints squared) : boost_(splat(1)) {
        scale_up<8>(squared);
        scale_up<4>(squared);
        scale_up<2>(squared);
        scale_up<1>(squared);

        // Now from 1/4 to 1. The best parabola is within 2.4%, and one Newton step squares that.
        const Ints u = hn::ShiftRight<15>(squared);
        const Ints slope = splat(parabola[1]) - hn::ShiftRight<15>(u * splat(parabola[2]));
        const Ints guess = splat(parabola[0]) - hn::ShiftRight<15>(u * slope);
        const Ints error = hn::ShiftRight<15>(rescale(hn::ShiftRight<1>(guess) * guess) * (u + u));
        mantissa_ = hn::ShiftRight<15>(guess * (splat(3 * lane_one) - error));
    }

    // The numerator has 14 fractional bits and is no larger than the root; the result is 2.14.
    [[nodiscard]] HWY_INLINE Ints of(Ints numerator) const {
        return hn::ShiftRight<15>(rescale(numerator * boost_) * mantissa_);
    }

    [[nodiscard]] HWY_INLINE Vectors of(const Vectors& v) const {
        return {of(hn::ShiftLeft<lane_bits>(v.x)), of(hn::ShiftLeft<lane_bits>(v.y)),
                of(hn::ShiftLeft<lane_bits>(v.z))};
    }

private:
    // 1 / sqrt(u) is about p0 - p1 u + p2 u^2. These are 2.14, and u has 15 fractional bits.
    static constexpr std::array<std::int32_t, 3> parabola{43760, 53828, 26847};

    // Where there is room, multiplies the square by 4^Bits, and so its root by 2^Bits.
    template <int Bits>
    HWY_INLINE void scale_up(Ints& squared) {
        const Mask small = squared < splat(1 << (30 - 2 * Bits));
        squared = hn::IfThenElse(small, hn::ShiftLeft<2 * Bits>(squared), squared);
        boost_ = hn::IfThenElse(small, hn::ShiftLeft<Bits>(boost_), boost_);
    }

    Ints boost_;
    Ints mantissa_;
};

HWY_INLINE Vectors normalised(const Vectors& v) { return InverseRoot(dot(v, v)).of(v); }
HWY_INLINE Ints positive(Ints v) { return hn::Max(v, splat(0)); }

template <int Bits>
HWY_INLINE Vectors transformed(const Vectors& v, const LaneMatrix& m) {
    return {hn::ShiftRight<Bits>(dot(v, splat({m[0].x, m[1].x, m[2].x}))),
            hn::ShiftRight<Bits>(dot(v, splat({m[0].y, m[1].y, m[2].y}))),
            hn::ShiftRight<Bits>(dot(v, splat({m[0].z, m[1].z, m[2].z})))};
}

// One signed component of a packed normal.
template <int Place>
HWY_INLINE Ints normal_field(Ints packed) {
    return hn::ShiftRight<32 - normal_bits>(hn::ShiftLeft<32 - (Place + 1) * normal_bits>(packed));
}

HWY_INLINE Vectors toward(const LocalPoint& place, const Vectors& position) {
    const Ints radius = splat(place.object_radius);
    const Vectors goal = splat(place.position);
    return {goal.x - rescale(position.x * radius), goal.y - rescale(position.y * radius),
            goal.z - rescale(position.z * radius)};
}

// Each term below is an intensity times a 2.14 factor, shifted back to intensity_bits.

HWY_INLINE Ints from_near_light(const NearLight& light, const Vectors& position, const Vectors& normal) {
    const Vectors offset = toward(light.place, position);
    const Ints squared = dot(offset, offset);
    const Ints cosine = InverseRoot(squared).of(positive(dot(offset, normal)));
    const std::int32_t half = light.place.size;
    const Ints root_of_falloff = InverseRoot(squared + splat(half * half)).of(splat(half << lane_bits));
    return rescale(rescale(rescale(root_of_falloff * root_of_falloff) * cosine) * splat(light.intensity));
}

// Phong's: the cosine between the mirrored sunbeam and the eye, to the 16th power.
HWY_INLINE Ints highlight(const ObjectLights& lights, const Vectors& position, const Vectors& normal, Ints sun_cosine) {
    const Vectors eye = normalised(toward(lights.eye, position));
    const Ints twice_cosine = sun_cosine + sun_cosine;
    const Ints cosine = rescale(twice_cosine * rescale(dot(normal, eye)) - dot(splat(lights.toward_sun), eye));
    Ints power = hn::Min(positive(cosine), splat(lane_one));
    for (int squaring = 0; squaring < 4; ++squaring) power = rescale(power * power);
    return hn::IfThenElseZero(sun_cosine > splat(0), rescale(power * splat(lights.specular)));
}

HWY_INLINE Ints from_sun(const ObjectLights& lights, const Vectors& position, const Vectors& normal) {
    const Vectors sun = splat(lights.toward_sun);
    const Ints cosine = positive(rescale(dot(normal, sun)));
    Ints light = rescale(cosine * splat(lights.sun));
    if (lights.specular != 0) light += highlight(lights, position, normal, cosine);
    for (const LocalPoint& body : lights.shadows) {
        const Vectors offset = toward(body, position);
        const Ints ahead = rescale(dot(offset, sun));
        const Ints miss_squared = dot(offset, offset) - ahead * ahead;  // from the centre to the sunbeam
        const Mask is_sunward = hn::Gt(ahead, splat(0));
        const Mask meets_beam = hn::Lt(miss_squared, splat(body.size * body.size));
        light = hn::IfThenZeroElse(hn::And(is_sunward, meets_beam), light);
    }
    return light;
}

void light_samples(const ObjectLights& lights, const LightSamples& samples, const std::int32_t* ids, int count,
                   std::int32_t* levels) {
    const bool needs_position = !lights.near_lights.empty() || !lights.shadows.empty() || lights.specular != 0;
    for (int i = 0; i < count; i += lanes) {
        const auto fetch = [&](const std::vector<std::int32_t>& column) HWY_ATTR {
            return ids != nullptr ? gather(column.data(), load(ids + i)) : load(column.data() + i);
        };
        const Ints packed = fetch(samples.normal);
        Vectors normal = transformed<normal_bits - 1>(
            {normal_field<0>(packed), normal_field<1>(packed), normal_field<2>(packed)}, lights.normals);
        if (lights.normalise) normal = normalised(normal);
        Vectors position = splat(LaneVec3{});
        if (needs_position) {
            const Ints xy = fetch(samples.xy);
            position = transformed<lane_bits>({low_half(xy), high_half(xy), fetch(samples.z)}, lights.positions);
        }

        Ints intensity = splat(lights.ambient) + from_sun(lights, position, normal);
        for (const LaneVec3 light : lights.distant_lights) intensity += rescale(positive(dot(normal, splat(light))));
        for (const NearLight& light : lights.near_lights) intensity += from_near_light(light, position, normal);
        intensity = hn::Min(positive(intensity), splat(1 << intensity_bits));
        store(hn::ShiftRight<intensity_bits - level_bits>(intensity * splat(brightest_shade)), levels + i);
    }
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(light_samples);

void light_samples(const ObjectLights& lights, const LightSamples& samples, const std::int32_t* ids, int count,
                   std::int32_t* levels) {
    HWY_DYNAMIC_DISPATCH(light_samples)(lights, samples, ids, count, levels);
}

}  // namespace farplane::render
#endif
