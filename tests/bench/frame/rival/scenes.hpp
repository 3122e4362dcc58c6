#pragma once

#include <deque>
#include <string_view>

#include "client/render/scene.hpp"

namespace farplane::bench {

// A grey scene under a sun and seven point lights. It does not copy, because the objects point at the models.
struct SeededScene {
    struct Shape {
        mesh::Mesh mesh;
        render::Model model;
    };

    explicit SeededScene(std::string_view scene_name) : name(scene_name) {}
    SeededScene(SeededScene&&) noexcept = default;

    // Rolls the camera a little, so that one frame is not the next one over again.
    void set_frame(int frame);

    std::string_view name;
    std::deque<Shape> shapes;
    render::Scene scene;
};

// 63 fighters, 200 rocks and a capital ship, some of them close.
[[nodiscard]] SeededScene dogfight(std::uint64_t seed);

// 1,016 fighters, 2,000 rocks and 8 capital ships, nearly all a few pixels across.
[[nodiscard]] SeededScene armada(std::uint64_t seed);

// From inside a corridor lined with boxes: large triangles, several deep, many of them clipped.
[[nodiscard]] SeededScene hull(std::uint64_t seed);

}  // namespace farplane::bench
