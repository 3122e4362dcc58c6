#include "client/ui/frame_layout.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "client/render/camera.hpp"
#include "client/view/hud/scaled_canvas.hpp"

namespace farplane::ui {
namespace {

constexpr int standard_rows = 540;

int divide_up(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

render::Size largest_of_shape(render::Size shape, render::Size room) {
    const int height = std::min(room.height, room.width * shape.height / shape.width);
    return {height * shape.width / shape.height, height};
}

render::Size picture_at(render::Size window, int scale) {
    return {divide_up(window.width, scale), divide_up(window.height, scale)};
}

// A dot of the HUD is a whole number of the picture's pixels, so a size between two of those needs a finer picture. For
// example, at 1080p a pixel of the standard picture is 2 of the window's, and so is a dot. A dot of 3 needs pixels
// of 1.
int scale_for_hud(render::Size window, int usual_scale, int min_scale, int percent) {
    const auto dot_size = [&](int scale, int at_percent) {
        return scale * view::hud_scale(picture_at(window, scale), false, at_percent);
    };
    const int wanted = dot_size(usual_scale, 100) * percent;
    const auto error = [&](int scale) { return std::abs(dot_size(scale, percent) * 100 - wanted); };
    int best = usual_scale;
    for (int scale = usual_scale - 1; scale >= std::max(divide_up(usual_scale, 2), min_scale); --scale) {
        if (error(scale) < error(best)) best = scale;
    }
    return best;
}

}  // namespace

FrameLayout frame_layout(render::Size window, const Settings& settings) {
    const int samples = settings.anti_aliasing ? render::supersampling : 1;
    if (settings.look == Look::classic) return {render::classic_size, render::classic_shown_in(window), samples};
    if (window.width < render::classic_size.width || window.height < render::classic_size.height) {
        return {render::classic_size, largest_of_shape(render::classic_size, window), samples};
    }
    const int nearest_to_standard = (window.height + standard_rows / 2) / standard_rows;
    const int wanted_scale = settings.look == Look::native ? 1 : nearest_to_standard;
    const int max_scale = window.width / render::classic_size.width;  // so that the menus still fit
    const int min_scale = divide_up(std::max(window.width, window.height) * samples, render::max_frame_side);
    const int usual_scale = std::max(std::min(wanted_scale, max_scale), min_scale);
    const int scale = scale_for_hud(window, usual_scale, min_scale, settings.hud_scale);
    const render::Size picture = picture_at(window, scale);
    return {picture, {picture.width * scale, picture.height * scale}, samples};
}

view::ViewSettings view_settings(const Settings& settings) {
    const bool classic = settings.look == Look::classic;
    return {.camera = settings.camera,
            .field_of_view = Angle::from_degrees(Fixed::from_int(settings.field_of_view)),
            .pixel_aspect = classic ? render::classic_pixel_aspect : 1_fx,
            .supersampled = settings.anti_aliasing,
            .flashes = settings.flashes,
            .shake = settings.shake,
            .kill_cam = settings.kill_cam,
            .hud = settings.hud,
            .hud_percent = settings.hud_scale,
            .colours = settings.colours,
            .captions = settings.captions,
            .render = {.depth = classic ? render::DepthMethod::sort : settings.depth,
                       .shading = classic ? render::Shading::flat : settings.shading,
                       .specular = settings.specular,
                       .shadows = settings.shadows,
                       .dither = settings.dither,
                       .threads = settings.threads}};
}

render::RgbaImage as_shown(const render::RgbaImage& picture, render::Size shown, render::Size window) {
    if (picture.size == shown && shown == window) return picture;
    constexpr std::array<std::uint8_t, 4> black{0, 0, 0, 255};
    const render::Rect area{(window.width - shown.width) / 2, (window.height - shown.height) / 2, shown.width,
                            shown.height};
    render::RgbaImage image{window,
                            std::vector<std::uint8_t>(static_cast<std::size_t>(window.width * window.height) * 4)};
    const auto source_row = [&](int y) { return (y - area.y) * picture.size.height / shown.height; };
    const int row_bytes = window.width * 4;
    auto out = image.bytes.begin();
    for (int y = 0; y < window.height; ++y) {
        if (y > std::max(area.y, 0) && y < area.bottom() && source_row(y) == source_row(y - 1)) {
            out = std::copy_n(out - row_bytes, row_bytes, out);
            continue;
        }
        for (int x = 0; x < window.width; ++x) {
            const std::uint8_t* pixel = black.data();
            if (area.contains({x, y})) {
                const int column = (x - area.x) * picture.size.width / shown.width;
                pixel = picture.bytes.data() + (source_row(y) * picture.size.width + column) * 4;
            }
            out = std::copy_n(pixel, black.size(), out);
        }
    }
    return image;
}

}  // namespace farplane::ui
