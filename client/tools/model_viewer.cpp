#include "client/tools/model_viewer.hpp"

#include "client/render/classic_mode.hpp"
#include "client/tools/guides.hpp"
#include "client/tools/viewer_panel.hpp"
#include "shared/mesh/asteroid.hpp"

namespace farplane::tools {
namespace {

constexpr Angle field_of_view = 40_deg;
constexpr Fixed radii_from_centre = 3.1_fx;  // Where the bounding sphere just fits that field of view.
constexpr Fixed nearest_zoom = 0.02_fx;
constexpr Fixed farthest_zoom = 8_fx;
constexpr Fixed farthest_from_arena = 15000_fx;  // Its fill light lies as far again beyond the camera.
constexpr Angle orbit_per_pixel = 0.3_deg;
constexpr render::Size panel_room{640, 360};  // The panel is enlarged by as many times as this fits the picture.

// The settings of those switches that have more than two, in the order of their names in switches().
enum class CameraKind : std::uint8_t { orbit, look_at, three_angles };
enum class PaletteEffect : std::uint8_t { plain, flash, fade, cycle };
enum class Wireframe : std::uint8_t { off, over, alone };
enum class Normals : std::uint8_t { off, faces, vertices };

mesh::Mesh inside_out(mesh::MeshData data) {
    for (mesh::Face& face : data.faces) std::reverse(face.corners.begin(), face.corners.begin() + face.corner_count);
    return mesh::Mesh(std::move(data));
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> edges_of(const mesh::Mesh& mesh) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const mesh::Face& face : mesh.faces()) {
        for (std::size_t i = 0; i < face.corner_count; ++i)
            edges.emplace_back(std::minmax(face.corners[i], face.corners[(i + 1) % face.corner_count]));
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    return edges;
}

// The direction that most faces point in, if the mesh is a sheet. Seen from behind, a sheet would show nothing.
std::optional<Vec3> front_of_sheet(const mesh::Mesh& mesh) {
    if (mesh.faces().empty()) return std::nullopt;
    WideVec3 sum;
    for (const Vec3 normal : mesh.face_normals()) sum = sum + widen(normal);
    const std::int64_t count = std::ssize(mesh.faces());
    const Vec3 mean = narrow({sum.x / count, sum.y / count, sum.z / count});
    return length(mean) > 0.4_fx ? std::optional(unit(mean)) : std::nullopt;
}

}  // namespace

struct ModelViewer::SwitchInfo {
    char letter;
    std::string_view name;
    std::vector<std::string_view> settings;
    bool is_for_meshes = false;  // An arena has no use for it.
};

// In the order of Switch.
std::span<const ModelViewer::SwitchInfo> ModelViewer::switches() {
    static const std::array<SwitchInfo, static_cast<std::size_t>(Switch::count)> all{{
        {'z', "Depth", {render::depth_method_names.begin(), render::depth_method_names.end()}},
        {'g', "Shading", {render::shading_names.begin(), render::shading_names.end()}},
        {'h', "Highlight", {"off", "on"}},
        {'s', "Shadow", {"off", "on"}, true},
        {'l', "Point light", {"off", "on"}, true},
        {'p', "Projection", {"perspective", "parallel"}},
        {'c', "Camera", {"orbit", "look-at, rolled", "three angles"}},
        {'m', "Matrix", {"none", "scale", "mirror", "shear"}, true},
        {'o', "Opacity", {"full", "half"}, true},
        {'d', "Dither", {"on", "off"}},
        {'a', "Anti-alias", {"off", "on"}},
        {'k', "320x200", {"off", "on"}},
        {'e', "Palette", {"plain", "flash", "fade", "cycle"}},
        {'w', "Wireframe", {"off", "over", "alone"}, true},
        {'n', "Normals", {"off", "faces", "vertices"}, true},
        {'b', "Back faces", {"culled", "red"}, true},
        {'f', "Mesh", {"close", "distant"}, true},
        {'x', "Guides", {"off", "on"}},
        {'t', "Turning", {"off", "on"}},
        {'i', "This panel", {"on", "off"}},
    }};
    return all;
}

ModelViewer::ModelViewer(Subject subject) : moon_(mesh::Mesh(mesh::make_sphere(2))) {
    show(std::move(subject));
    settings_[static_cast<std::size_t>(Switch::guides)] = subject_.is_bare_mesh ? 0 : 1;
    if (const std::optional<Vec3> front = front_of_sheet(subject_.mesh)) {
        heading_ = atan2(-front->x, -front->z) - 25_deg;
        if (front->y < -0.5_fx) elevation_ = -elevation_;
    }
}

void ModelViewer::show(Subject subject) {
    subject_ = std::move(subject);
    error_.clear();
    arena_.reset();
    if (subject_.arena) arena_.emplace(subject_.arena);
    zoom_ = zoom_in_range(zoom_);
    prepare_models();
}

const mesh::Mesh& ModelViewer::shown_mesh() const {
    return on(Switch::distant) && subject_.distant ? *subject_.distant : subject_.mesh;
}

std::span<const Guide> ModelViewer::shown_guides() const {
    return on(Switch::guides) ? std::span(subject_.guides) : std::span<const Guide>();
}

void ModelViewer::prepare_models() {
    if (arena_) return;
    model_.emplace(shown_mesh());
    inside_.emplace(inside_out(shown_mesh().data()));
    edges_.clear();
}

std::string ModelViewer::letters() {
    std::string letters;
    for (const SwitchInfo& info : switches()) letters += info.letter;
    return letters;
}

bool ModelViewer::press(char letter) {
    const std::size_t index = letters().find(letter);
    if (index == std::string::npos) return false;
    settings_[index] = (settings_[index] + 1) % static_cast<int>(switches()[index].settings.size());
    if (index == static_cast<std::size_t>(Switch::distant)) prepare_models();
    return true;
}

void ModelViewer::handle(const input::InputEvent& event) {
    if (const auto* key = std::get_if<input::KeyEvent>(&event)) handle_key(*key);
    if (const auto* change = std::get_if<input::LayoutEvent>(&event)) layout_ = change->layout;
    if (const auto* button = std::get_if<input::MouseButtonEvent>(&event)) dragging_ = button->down;
    if (const auto* wheel = std::get_if<input::WheelEvent>(&event)) zoom(wheel->notches);
    if (const auto* pointer = std::get_if<input::PointerEvent>(&event); pointer != nullptr && dragging_)
        orbit(orbit_per_pixel * pointer->right, orbit_per_pixel * pointer->down);
    if (std::holds_alternative<input::FocusEvent>(event)) dragging_ = false;
    if (std::holds_alternative<input::CloseEvent>(event)) closed_ = true;
}

void ModelViewer::handle_key(const input::KeyEvent& event) {
    constexpr Angle step = 5_deg;
    if (!event.down) return;
    // The screen names these keys by their letters.
    const input::Key key = layout_.as_shortcut(event.key);
    switch (key) {
    case input::Key::escape:
    case input::Key::q: closed_ = true; break;
    case input::Key::left: orbit(-step, {}); break;
    case input::Key::right: orbit(step, {}); break;
    case input::Key::up: orbit({}, -step); break;
    case input::Key::down: orbit({}, step); break;
    case input::Key::equals:
    case input::Key::pad_plus: zoom(1); break;
    case input::Key::minus:
    case input::Key::pad_minus: zoom(-1); break;
    default:
        if (key <= input::Key::z && !event.repeat) press(static_cast<char>('a' + static_cast<int>(key)));
    }
}

void ModelViewer::orbit(Angle right, Angle down) {
    heading_ += right;
    elevation_ = std::clamp(elevation_ + std::clamp(down, -45_deg, 45_deg), -90_deg, 90_deg);
}

void ModelViewer::zoom(int steps) {
    for (int i = 0; i < std::abs(steps); ++i) zoom_ = zoom_in_range(zoom_ * (steps > 0 ? 0.9_fx : 1.111_fx));
}

Fixed ModelViewer::zoom_in_range(Fixed zoom) const {
    const Fixed farthest = arena_ ? farthest_from_arena / (subject_.radius * radii_from_centre) : farthest_zoom;
    return std::clamp(zoom, nearest_zoom, farthest);
}

void ModelViewer::advance(Duration elapsed) {
    const Fixed seconds = Fixed::ratio(elapsed / std::chrono::milliseconds(1), 1000);
    phase_ += 60_deg * seconds;
    if (on(Switch::turning)) heading_ += 25_deg * seconds;
}

render::Size ModelViewer::shown_size(render::Size window) const {
    return on(Switch::classic) ? render::classic_shown_in(window) : window;
}

const render::RgbaImage& ModelViewer::draw(render::Size window) {
    const int samples = on(Switch::antialias) ? render::supersampling : 1;
    const auto side = [samples](int pixels) { return std::clamp(pixels * samples, samples, render::max_frame_side); };
    const render::Size size = on(Switch::classic) ? render::classic_size : window;
    if (const render::Size needed{side(size.width), side(size.height)}; frame_.size() != needed)
        frame_ = render::Framebuffer(needed);

    const render::RenderCounts counts = draw_subject();
    const int text_scale = std::max(1, std::min(size.width / panel_room.width, size.height / panel_room.height));
    draw_text(counts, samples * text_scale);
    render::present(frame_, palette(), picture_, samples);
    return picture_;
}

render::RenderCounts ModelViewer::draw_subject() {
    const render::RenderOptions options{.depth = static_cast<render::DepthMethod>(setting(Switch::depth)),
                                        .shading = static_cast<render::Shading>(setting(Switch::shading)),
                                        .specular = on(Switch::highlight),
                                        .shadows = on(Switch::shadow),
                                        .dither = !on(Switch::no_dither)};
    if (arena_) {
        add_guide_lines(shown_guides(), transform(), arena_->begin(camera(), frame_.size()));
        arena_->render(options, frame_);
        return {};
    }
    compose_scene();
    return renderer_.draw(scene_, options, frame_);
}

render::Camera ModelViewer::camera() const {
    const Fixed distance = subject_.radius * radii_from_centre * zoom_;
    const render::Lens lens{.projection = static_cast<render::Projection>(setting(Switch::projection)),
                            .field_of_view = field_of_view,
                            .view_height = distance * 0.7_fx,
                            .pixel_aspect = on(Switch::classic) ? render::classic_pixel_aspect : 1_fx};
    // In parallel, nearing the mesh would only cut it.
    const Fixed in_parallel = arena_ ? farthest_from_arena : Subject::mesh_side * 3;
    const render::Camera orbiting =
        render::Camera::orbiting({}, on(Switch::projection) ? in_parallel : distance, heading_, elevation_, lens);
    switch (static_cast<CameraKind>(setting(Switch::camera))) {
    case CameraKind::look_at: return render::Camera::looking_at(orbiting.position, {}, y_axis, 20_deg, lens);
    case CameraKind::three_angles:
        return render::Camera::from_angles(orbiting.position, {elevation_ - 4_deg, heading_ - 6_deg, -10_deg}, lens);
    case CameraKind::orbit: break;
    }
    return orbiting;
}

Matrix ModelViewer::transform() const {
    constexpr std::array shapes{Matrix{}, Matrix::scaling({1.3_fx, 0.5_fx, 1_fx}), Matrix::scaling({-1_fx, 1_fx, 1_fx}),
                                Matrix::shearing(0.6_fx, {}, {})};
    return arena_ ? Matrix{} : shapes[static_cast<std::size_t>(setting(Switch::shape))];
}

render::Palette ModelViewer::palette() const {
    const Fixed swell = to_fixed(abs(sin(phase_))) * 0.8_fx;
    constexpr int cycle_shift = 26;  // the top six bits of an Angle: 64 steps to a turn
    const render::Palette plain = arena_ ? arena_->palette() : render::standard_palette();
    const mesh::Ramp cycled_ramp = arena_ ? mesh::Ramp::rock : subject_.mesh.faces().front().ramp;
    switch (static_cast<PaletteEffect>(setting(Switch::palette))) {
    case PaletteEffect::flash: return render::tinted(plain, {255, 120, 60}, swell);
    case PaletteEffect::fade: return render::tinted(plain, {}, swell);
    case PaletteEffect::cycle:
        return render::cycled(plain, render::palette_index(cycled_ramp, 1), render::brightest_shade - 1,
                              static_cast<int>(phase_.raw >> cycle_shift));
    case PaletteEffect::plain: break;
    }
    return plain;
}

void ModelViewer::compose_scene() {
    scene_ = {.camera = camera(), .backdrop = [](render::Canvas& canvas) {
                  canvas.fill(canvas.clip(), render::palette_index(mesh::Ramp::haze, 2));
              }};
    const Matrix shape = transform();
    if (static_cast<Wireframe>(setting(Switch::wireframe)) != Wireframe::alone) {
        scene_.objects.push_back({.model = &*model_,
                                  .transform = shape,
                                  .team_ramp = mesh::Ramp::red,
                                  .opacity = on(Switch::opacity) ? 0.5_fx : 1_fx});
    }
    if (on(Switch::back_faces))
        scene_.objects.push_back({.model = &*inside_, .transform = shape, .ramp = mesh::Ramp::red});
    add_lights();
    add_lines(shape);
    add_guide_lines(shown_guides(), shape, scene_);
}

// The sun stays over the viewer's left shoulder, so the side in view is always lit.
void ModelViewer::add_lights() {
    const Basis& view = scene_.camera.basis;
    const Fixed radius = subject_.radius;
    const Vec3 sun = unit(view.up * 0.45_fx - view.right * 0.45_fx - view.forward * 0.8_fx);
    scene_.lighting = {.ambient = 0.2_fx, .sun = {sun, on(Switch::lamp) ? 0.25_fx : 0.72_fx}};
    const Vec3 circling = view.right * to_fixed(cos(phase_)) - view.forward * to_fixed(sin(phase_));
    if (on(Switch::shadow)) {
        const Sphere moon{sun * (radius * 1.1_fx) + circling * (radius / 5), radius / 4};
        scene_.objects.push_back({.model = &moon_, .transform = Matrix::placing({moon.centre}, moon.radius)});
        scene_.lighting.shadow_casters.push_back(moon);
    }
    if (on(Switch::lamp)) {
        const Vec3 lamp = circling * radius;
        scene_.lighting.points.push_back({lamp, 1.5_fx, radius * 0.8_fx});
        scene_.glows.push_back({.position = lamp, .radius = radius / 5, .brightness = 1.3_fx});
    }
}

void ModelViewer::add_lines(const Matrix& transform) {
    const Fixed radius = subject_.radius;
    const mesh::Mesh& mesh = shown_mesh();
    const auto add = [&](Vec3 from, Vec3 to, mesh::Ramp ramp) {
        scene_.lines.push_back({.from = from * transform,
                                .to = to * transform,
                                .ramp = ramp,
                                .from_shade = mesh::body_shade,
                                .to_shade = mesh::body_shade,
                                .lift = radius * zoom_ / 100});
    };
    if (on(Switch::wireframe)) {
        if (edges_.empty()) edges_ = edges_of(mesh);
        for (const auto& [from, to] : edges_) add(mesh.vertices()[from], mesh.vertices()[to], mesh::Ramp::green);
    }
    if (on(Switch::normals)) {
        const bool of_faces = static_cast<Normals>(setting(Switch::normals)) == Normals::faces;
        const std::span places = of_faces ? mesh.face_centres() : mesh.vertices();
        const std::span normals = of_faces ? mesh.face_normals() : mesh.vertex_normals();
        for (std::size_t i = 0; i < places.size(); ++i)
            add(places[i], places[i] + normals[i] * (radius / 16), mesh::Ramp::cyan);
    }
}

void ModelViewer::draw_text(const render::RenderCounts& counts, int scale) {
    const render::Canvas canvas(frame_);
    draw_guide_marks(shown_guides(), transform(), camera(), canvas, font_, scale);
    ViewerPanel panel(canvas, font_, scale);
    if (!error_.empty()) panel.add_message(error_, mesh::Ramp::red);
    if (on(Switch::no_panel)) return;

    for (std::size_t i = 0; i < settings_.size(); ++i) {
        const SwitchInfo& info = switches()[i];
        const bool is_idle =
            (arena_ && info.is_for_meshes) || (static_cast<Switch>(i) == Switch::distant && !subject_.distant);
        if (!is_idle) panel.add_switch(info.letter, info.name, info.settings[static_cast<std::size_t>(settings_[i])]);
    }
    panel.add_subject(subject_);
    if (!arena_) panel.add_counts(subject_, counts);
    panel.add_choices(subject_.choices);
    panel.draw_footer();
    for (const std::string& warning : subject_.warnings) panel.add_message(warning, mesh::Ramp::yellow);
}

}  // namespace farplane::tools
