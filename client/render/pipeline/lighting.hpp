#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "client/render/pipeline/placement.hpp"
#include "client/render/render_options.hpp"

namespace farplane::render {

// A light, a shadow's sphere or the eye, relative to one object. Each has a unit of length of its own, a power of two
// picked so that its three lengths together fit 14 bits.
struct LocalPoint {
    LaneVec3 position;               // From the object's centre.
    std::int32_t object_radius = 0;  // In the same units.
    std::int32_t size = 0;           // A light's half distance, or a shadow's radius.
};

// Intensities are held to this many fractional bits, so that one of up to 8 fits a 16-bit lane.
inline constexpr int intensity_bits = 12;

struct NearLight {
    LocalPoint place;
    std::int32_t intensity = 0;
};

// All that the lighting kernel needs for one object, in camera space: its matrices, and only the lights that reach it.
struct ObjectLights {
    LaneMatrix positions;
    LaneMatrix normals;
    bool normalise = false;

    std::int32_t ambient = 0;
    LaneVec3 toward_sun;
    std::int32_t sun = 0;
    std::int32_t specular = 0;
    LocalPoint eye;

    std::vector<LaneVec3> distant_lights;  // The direction times the intensity, the same for the whole object.
    std::vector<NearLight> near_lights;
    std::vector<LocalPoint> shadows;
};

// What an object does to the colours of its faces.
struct ObjectPaint {
    std::optional<mesh::Ramp> ramp;
    mesh::Ramp team_ramp = mesh::Ramp::grey;
    std::int32_t glow_level = 0;
};

// The fine colour at each corner of a list of triangles, in the strip's order. Flat shading sets only the first.
using CornerColours = std::array<LaneArray<std::uint16_t>, 3>;

// A scene's lights, taken to camera space once a frame.
class FrameLights {
public:
    void prepare(const Lighting& lighting, const RenderOptions& options, const Viewport& viewport);

    // Fills in the lights for one object. `lights` is passed in so that its vectors are reused.
    void lights_on(const Placement& placement, const ObjectSpace& space, ObjectLights& lights) const;

private:
    // Lengths have coarse_bits fractional bits, so that their squares and sums fit.
    struct PreparedLight {
        WideVec3 position;
        std::int64_t reach;
        std::int64_t half_distance;
        std::int32_t intensity;
    };
    struct ShadowCaster {
        WideVec3 across_sun;  // z is toward the sun.
        WideVec3 position;
        std::int64_t radius;
    };

    void add_point_lights(WideVec3 centre, std::int64_t radius, ObjectLights& lights) const;
    void add_shadows(WideVec3 centre, std::int64_t radius, ObjectLights& lights) const;
    [[nodiscard]] WideVec3 across_sun(WideVec3 point) const;

    Fixed ambient_;
    Basis sun_basis_;
    std::int32_t sun_ = 0;
    std::int32_t specular_ = 0;
    bool parallel_ = false;
    std::vector<PreparedLight> point_lights_;
    std::vector<ShadowCaster> casters_;
};

// Flat shading: lights each triangle at the centre of its face. The spare ids after the last must name triangles too.
void shade_flat(const PackedMesh& mesh, const ObjectLights& lights, const ObjectPaint& paint,
                std::span<const std::int32_t> ids, CornerColours& colours);

// Gouraud shading: lights every vertex into `levels`, and colours the triangles' corners from those.
void shade_smooth(const PackedMesh& mesh, const ObjectLights& lights, const ObjectPaint& paint,
                  std::span<const std::int32_t> ids, std::int32_t* levels, CornerColours& colours);

}  // namespace farplane::render
