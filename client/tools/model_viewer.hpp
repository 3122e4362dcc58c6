#pragma once

#include <array>
#include <optional>
#include <string>

#include "client/input/input_event.hpp"
#include "client/render/font.hpp"
#include "client/render/present.hpp"
#include "client/render/renderer.hpp"
#include "client/tools/arena_scene.hpp"
#include "client/tools/subject.hpp"
#include "shared/system/clock.hpp"

namespace farplane::tools {

// Orbits a mesh or an arena, with a key for each of the renderer's techniques. It needs no window.
class ModelViewer {
public:
    explicit ModelViewer(Subject subject);

    // Takes a new version of the subject. The camera and the switches stay as they are.
    void show(Subject subject);

    // Says why the new version could not be read, until the next show().
    void show_error(std::string error) { error_ = std::move(error); }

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
        distant,
        guides,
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
    [[nodiscard]] Fixed zoom_in_range(Fixed zoom) const;

    [[nodiscard]] render::Camera camera() const;
    [[nodiscard]] Matrix transform() const;
    [[nodiscard]] render::Palette palette() const;
    [[nodiscard]] const mesh::Mesh& shown_mesh() const;
    [[nodiscard]] std::span<const Guide> shown_guides() const;
    void prepare_models();
    render::RenderCounts draw_subject();
    void compose_scene();
    void add_lights();
    void add_lines(const Matrix& transform);
    void draw_text(const render::RenderCounts& counts, int scale);

    Subject subject_;
    std::string error_;
    std::optional<ArenaScene> arena_;
    std::optional<render::Model> model_;
    std::optional<render::Model> inside_;  // The mesh inside out.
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
