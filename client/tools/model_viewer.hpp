#pragma once

#include <array>
#include <string>

#include "client/input/input_event.hpp"
#include "client/render/font.hpp"
#include "client/render/present.hpp"
#include "client/render/renderer.hpp"
#include "shared/system/clock.hpp"

namespace farplane::tools {

// Orbits one mesh, with a key for each of the renderer's techniques. It needs no window.
class ModelViewer {
public:
    // The mesh is centred on the origin, and its longest side is this long.
    static constexpr Fixed mesh_side = 1000_fx;

    ModelViewer(mesh::Mesh mesh, std::string name);

    // The letters that press() takes.
    [[nodiscard]] static std::string letters();

    // Moves that letter's switch to its next setting. False if there is no such switch.
    bool press(char letter);

    void handle(const input::InputEvent& event);
    void advance(Duration elapsed);
    [[nodiscard]] bool closed() const { return closed_; }

    // The picture for a window of that size, and the size to stretch it to.
    const render::RgbaImage& draw(render::Size window);
    [[nodiscard]] render::Size shown_size(render::Size window) const;

private:
    enum class Switch : std::uint8_t {
        depth,
        shading,
        highlight,
        shadow,
        lamp,
        projection,
        camera,
        shape,
        opacity,
        no_dither,
        antialias,
        classic,
        palette,
        wireframe,
        normals,
        back_faces,
        turning,
        no_panel,
        count,
    };
    struct SwitchInfo;
    [[nodiscard]] static std::span<const SwitchInfo> switches();

    [[nodiscard]] int setting(Switch which) const { return settings_[static_cast<std::size_t>(which)]; }
    [[nodiscard]] bool on(Switch which) const { return setting(which) != 0; }

    void handle_key(const input::KeyEvent& event);
    void orbit(Angle right, Angle down);
    void zoom(int steps);

    [[nodiscard]] render::Camera camera() const;
    [[nodiscard]] Matrix transform() const;
    [[nodiscard]] render::Palette palette() const;
    void compose_scene();
    void add_lights();
    void add_lines(const Matrix& transform);
    void draw_panel(const render::RenderCounts& counts, int scale);

    mesh::Mesh mesh_;
    std::string name_;
    render::Model model_;
    render::Model inside_;  // The mesh inside out.
    render::Model moon_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges_;  // Each once. Found when first shown.

    std::array<int, static_cast<std::size_t>(Switch::count)> settings_{};
    Angle heading_ = 215_deg;
    Angle elevation_ = 20_deg;
    Fixed zoom_ = 1_fx;
    Angle phase_ = 50_deg;  // Of whatever moves by itself.
    input::KeyboardLayout layout_;
    bool dragging_ = false;
    bool closed_ = false;

    render::Scene scene_;
    render::Renderer renderer_;
    render::Framebuffer frame_;
    render::RgbaImage picture_;
    render::Font font_;
};

}  // namespace farplane::tools
