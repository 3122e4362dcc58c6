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
    HWY_INLINE explicit InverseRoot(Ints squared) : boost_(all(1)) {
        scale_up<8>(squared);
        scale_up<4>(squared);
        scale_up<2>(squared);
        scale_up<1>(squared);

        // Now from 1/4 to 1. The best parabola is within 2.4%, and one Newton step squares that.
        const Ints u = hn::ShiftRight<15>(squared);
        const Ints guess = all(43760) - hn::ShiftRight<15>(u * (all(53828) - hn::ShiftRight<15>(u * all(26847))));
        const Ints error = hn::ShiftRight<15>(rescale(hn::ShiftRight<1>(guess) * guess) * (u + u));
        mantissa_ = hn::ShiftRight<15>(guess * (all(3 * lane_one) - error));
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
    template <int Bits>
    HWY_INLINE void scale_up(Ints& squared) {
        const Mask small = squared < all(1 << (30 - 2 * Bits));
        squared = hn::IfThenElse(small, hn::ShiftLeft<2 * Bits>(squared), squared);
        boost_ = hn::IfThenElse(small, hn::ShiftLeft<Bits>(boost_), boost_);
    }

    Ints boost_;
    Ints mantissa_;
};

HWY_INLINE Vectors normalised(const Vectors& v) { return InverseRoot(dot(v, v)).of(v); }
HWY_INLINE Ints positive(Ints v) { return hn::Max(v, all(0)); }

template <int Bits>
HWY_INLINE Vectors transformed(const Vectors& v, const LaneMatrix& m) {
    return {hn::ShiftRight<Bits>(dot(v, all({m[0].x, m[1].x, m[2].x}))),
            hn::ShiftRight<Bits>(dot(v, all({m[0].y, m[1].y, m[2].y}))),
            hn::ShiftRight<Bits>(dot(v, all({m[0].z, m[1].z, m[2].z})))};
}

template <int Place>
HWY_INLINE Ints normal_field(Ints packed) {
    return hn::ShiftRight<32 - normal_bits>(hn::ShiftLeft<32 - (Place + 1) * normal_bits>(packed));
}

HWY_INLINE Vectors toward(const Anchor& anchor, const Vectors& position) {
    const Ints radius = all(anchor.object_radius);
    const Vectors goal = all(anchor.position);
    return {goal.x - rescale(position.x * radius), goal.y - rescale(position.y * radius),
            goal.z - rescale(position.z * radius)};
}

// Each term below is an intensity times a 2.14 factor, shifted back to intensity_bits.

HWY_INLINE Ints from_near_light(const NearLight& light, const Vectors& position, const Vectors& normal) {
    const Vectors offset = toward(light.anchor, position);
    const Ints squared = dot(offset, offset);
    const Ints cosine = InverseRoot(squared).of(positive(dot(offset, normal)));
    const std::int32_t half = light.anchor.size;
    const Ints root_of_falloff = InverseRoot(squared + all(half * half)).of(all(half << lane_bits));
    return rescale(rescale(rescale(root_of_falloff * root_of_falloff) * cosine) * all(light.intensity));
}

// Phong's: the cosine between the mirrored sunbeam and the eye, to the 16th power.
HWY_INLINE Ints highlight(const LightRig& rig, const Vectors& position, const Vectors& normal, Ints sun_cosine) {
    const Vectors eye = normalised(toward(rig.eye, position));
    const Ints twice_cosine = sun_cosine + sun_cosine;
    Ints power = hn::Min(positive(rescale(twice_cosine * rescale(dot(normal, eye)) - dot(all(rig.toward_sun), eye))),
                         all(lane_one));
    for (int squaring = 0; squaring < 4; ++squaring) power = rescale(power * power);
    return hn::IfThenElseZero(sun_cosine > all(0), rescale(power * all(rig.specular)));
}

HWY_INLINE Ints from_sun(const LightRig& rig, const Vectors& position, const Vectors& normal) {
    const Vectors sun = all(rig.toward_sun);
    const Ints cosine = positive(rescale(dot(normal, sun)));
    Ints light = rescale(cosine * all(rig.sun));
    if (rig.specular != 0) light += highlight(rig, position, normal, cosine);
    for (const Anchor& body : rig.shadows) {
        const Vectors offset = toward(body, position);
        const Ints ahead = rescale(dot(offset, sun));
        const Mask hidden = hn::And(ahead > all(0), dot(offset, offset) - ahead * ahead < all(body.size * body.size));
        light = hn::IfThenZeroElse(hidden, light);
    }
    return light;
}

void light_samples(const LightRig& rig, const LightSamples& samples, const std::int32_t* ids, int count,
                   std::int32_t* levels) {
    const bool needs_position = !rig.near_lights.empty() || !rig.shadows.empty() || rig.specular != 0;
    for (int i = 0; i < count; i += lanes) {
        const auto fetch = [&](const std::vector<std::int32_t>& column) HWY_ATTR {
            return ids != nullptr ? gather(column.data(), load(ids + i)) : load(column.data() + i);
        };
        const Ints packed = fetch(samples.normal);
        Vectors normal = transformed<normal_bits - 1>(
            {normal_field<0>(packed), normal_field<1>(packed), normal_field<2>(packed)}, rig.normals);
        if (rig.normalise) normal = normalised(normal);
        Vectors position = all(LaneVec3{});
        if (needs_position) {
            const Ints xy = fetch(samples.xy);
            position = transformed<lane_bits>({low_half(xy), high_half(xy), fetch(samples.z)}, rig.positions);
        }

        Ints intensity = all(rig.ambient) + from_sun(rig, position, normal);
        for (const LaneVec3 light : rig.distant_lights) intensity += rescale(positive(dot(normal, all(light))));
        for (const NearLight& light : rig.near_lights) intensity += from_near_light(light, position, normal);
        intensity = hn::Min(positive(intensity), all(1 << intensity_bits));
        store(hn::ShiftRight<intensity_bits - level_bits>(intensity * all(brightest_shade)), levels + i);
    }
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(light_samples);

void light_samples(const LightRig& rig, const LightSamples& samples, const std::int32_t* ids, int count,
                   std::int32_t* levels) {
    HWY_DYNAMIC_DISPATCH(light_samples)(rig, samples, ids, count, levels);
}

}  // namespace farplane::render
#endif
