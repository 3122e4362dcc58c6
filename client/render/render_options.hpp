#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace farplane::render {

enum class DepthMethod : std::uint8_t { zbuffer, scanline, sort };
enum class Shading : std::uint8_t { flat, gouraud };

// In the order of the values.
inline constexpr std::array<std::string_view, 3> depth_method_names{"zbuffer", "scanline", "sort"};
inline constexpr std::array<std::string_view, 2> shading_names{"flat", "gouraud"};

inline constexpr int max_render_threads = 64;

struct RenderOptions {
    DepthMethod depth = DepthMethod::zbuffer;
    Shading shading = Shading::flat;
    bool specular = false;
    bool shadows = false;
    bool dither = true;  // Of gradients: Gouraud shading, glows, lines and loose polygons.
    int threads = 1;     // Every count draws the same bytes.

    friend bool operator==(const RenderOptions&, const RenderOptions&) = default;
};

}  // namespace farplane::render
