#pragma once

#include <vector>

#include "client/render/pipeline/placement.hpp"
#include "client/render/render_options.hpp"

namespace farplane::render {

// A point near an object, in units picked so that everything about it fits 14 bits.
struct Anchor {
    LaneVec3 position;               // From the object's centre.
    std::int32_t object_radius = 0;  // In the same units.
    std::int32_t size = 0;           // A light's half distance, or a shadow's radius.
};

// Intensities are held to this many fractional bits, so that one of 8 times a 2.14 number fits a lane.
inline constexpr int intensity_bits = 12;

struct NearLight {
    Anchor anchor;
    std::int32_t intensity = 0;
};

// The light on one object, in camera space.
struct LightRig {
    LaneMatrix positions;
    LaneMatrix normals;
    bool normalise = false;

    std::int32_t ambient = 0;
    LaneVec3 toward_sun;
    std::int32_t sun = 0;
    std::int32_t specular = 0;
    Anchor eye;

    std::vector<LaneVec3> distant_lights;  // The direction times the intensity, the same for the whole object.
    std::vector<NearLight> near_lights;
    std::vector<Anchor> shadows;
};

// A frame's lights, ready to be picked from.
class Lights {
public:
    void prepare(const Lighting& lighting, const RenderOptions& options, const Viewport& viewport);

    // Leaves out what does not reach the object.
    void rig(const Placement& placement, const ObjectSpace& space, LightRig& rig) const;

private:
    // Lengths have coarse_bits fractional bits, so that their squares and sums fit.
    struct Lamp {
        WideVec3 position;
        std::int64_t reach;
        std::int64_t half_distance;
        std::int32_t intensity;
    };
    struct Caster {
        WideVec3 across_sun;  // z is toward the sun.
        WideVec3 position;
        std::int64_t radius;
    };

    void add_lamps(WideVec3 centre, std::int64_t radius, LightRig& rig) const;
    void add_shadows(WideVec3 centre, std::int64_t radius, LightRig& rig) const;
    [[nodiscard]] WideVec3 across_sun(WideVec3 point) const;

    Fixed ambient_;
    Basis sun_basis_;
    std::int32_t sun_ = 0;
    std::int32_t specular_ = 0;
    bool parallel_ = false;
    std::vector<Lamp> lamps_;
    std::vector<Caster> casters_;
};

// The one lighting function. Writes the level of each sample that `ids` names, or with no ids, of the first `count`.
// The spare ids after the last must name samples too.
void light_samples(const LightRig& rig, const LightSamples& samples, const std::int32_t* ids, int count,
                   std::int32_t* levels);

}  // namespace farplane::render
