#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "client/render/camera.hpp"
#include "client/render/model.hpp"
#include "client/render/palette.hpp"
#include "shared/math/matrix.hpp"

namespace farplane::render {

class Canvas;

struct Object {
    const Model* model = nullptr;
    Matrix transform;  // Local space to the world. The result must be under 16,000 units in radius.

    std::optional<mesh::Ramp> ramp;           // Replaces the colour of every face.
    mesh::Ramp team_ramp = mesh::Ramp::grey;  // The colour of Finish::team faces.
    Fixed glow = 1_fx;                        // The brightness of Finish::glow faces.
    Fixed extra_light;                        // Added to the ambient light: a hit's flash, or below zero, scorching.
    Fixed opacity = 1_fx;                     // Under 1, an ordered dither leaves out pixels.
    Fixed detail = 1_fx;                      // Under 1, its level of detail is that of something so much smaller.
    bool faceted = false;                     // Stays flat under Gouraud shading, as hard-edged hulls should.
};

struct Sun {
    Vec3 toward = y_axis;  // A unit vector.
    Fixed intensity;
};

// Adds intensity * max(0, n.l) / (1 + (distance / half_distance)^2). An object pays only for the lights that reach it.
struct PointLight {
    Vec3 position;
    Fixed intensity;  // Up to 8.
    Fixed half_distance = 100_fx;
};

struct Lighting {
    Fixed ambient;
    Sun sun;
    std::vector<PointLight> points;
    std::vector<Sphere> shadow_casters;  // Each hides the sun from whatever lies behind its centre.
    Fixed specular = 0.5_fx;             // The strength of the sun's highlight, where highlights are on.
};

// Effects are unlit. They are drawn from back to front, hidden by objects in front of them, and hide nothing.

// A round patch of added light that faces the camera.
struct Glow {
    enum class Shape : std::uint8_t { soft, ring };

    Vec3 position;
    Fixed radius;
    mesh::Ramp ramp = mesh::Ramp::fire;
    Fixed brightness = 1_fx;  // 1 reaches shade 15 at the peak. Up to 4, for a wider white core.
    Fixed min_pixels;         // The least radius on the screen, which keeps a far engine in view.
    Shape shape = Shape::soft;
    Fixed lift;  // Hidden as if it were this much nearer, so that the hull it sits on does not cut it.
};

// A line at least one pixel wide, whose shade runs from one end to the other.
struct Line {
    Vec3 from;
    Vec3 to;
    mesh::Ramp ramp = mesh::Ramp::grey;
    int from_shade = brightest_shade;
    int to_shade = brightest_shade;
    Fixed width;  // In units.
    Blend blend = Blend::opaque;
    Fixed lift;  // As a glow's.
};

// A loose triangle or convex quad, seen from both sides.
struct Polygon {
    std::array<Vec3, 4> corners;
    int corner_count = 3;
    mesh::Ramp ramp = mesh::Ramp::grey;
    std::array<int, 4> shades{};  // At each corner.
    Blend blend = Blend::opaque;
};

struct Scene {
    Camera camera;
    Lighting lighting;
    std::vector<Object> objects;

    std::vector<Glow> glows;
    std::vector<Line> lines;
    std::vector<Polygon> polygons;

    // Paints what lies behind everything; without it that is black. It is called for each band of rows while the band
    // is in the cache, maybe on several threads at once, and must paint every pixel of the canvas's clip().
    std::function<void(Canvas&)> backdrop;

    // Null stands for BlendTables::standard().
    const BlendTables* blends = nullptr;
};

}  // namespace farplane::render
