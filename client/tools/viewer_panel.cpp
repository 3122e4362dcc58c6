#include "client/tools/viewer_panel.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include "shared/bake/hex_colour.hpp"
#include "shared/bake/mesh_build/palette_match.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::tools {
namespace {

constexpr render::PaletteIndex label_colour = render::palette_index(mesh::Ramp::steel, 13);
constexpr render::PaletteIndex value_colour = render::palette_index(mesh::Ramp::grey, 15);
constexpr render::PaletteIndex key_colour = render::palette_index(mesh::Ramp::yellow, 12);
constexpr int message_shade = 14;

// In pixels, at scale 1.
constexpr int panel_margin = 4;
constexpr int key_width = 9;
constexpr int count_width = 8 * render::Font::digit_advance;
constexpr int swatch_side = 2;

// A pixel of each colour, a ramp to a row.
render::Framebuffer swatches() {
    render::Framebuffer image({mesh::shades_per_ramp, mesh::ramp_count});
    for (render::PaletteIndex index = 0; render::PaletteIndex& pixel : image.pixels()) pixel = index++;
    return image;
}

render::PaletteIndex palette_colour_near(mesh::Rgb colour) {
    using namespace bake::mesh_build;
    const mesh::Ramp ramp = closest_ramp(colour);
    const double shade = shade_as_light_as(Oklab::from(bake::from_rgb(colour)), ramp);
    return render::palette_index(ramp, static_cast<int>(std::lround(shade)));
}

}  // namespace

ViewerPanel::ViewerPanel(const render::Canvas& canvas, const render::Font& font, int scale)
    : canvas_(canvas),
      font_(font),
      scale_(scale),
      line_height_(render::Font::line_height * scale),
      margin_(panel_margin * scale),
      right_(canvas.size().width - margin_),
      left_y_(margin_),
      right_y_(margin_),
      message_y_(canvas.size().height - line_height_ - margin_) {}

int ViewerPanel::write(render::Point at, std::string_view text, render::PaletteIndex colour,
                       render::Align align) const {
    return font_.draw(canvas_, at, text, {.paint = colour, .scale = scale_, .align = align, .shadow = true});
}

void ViewerPanel::add_on_right(std::string_view text, render::PaletteIndex colour) {
    write({right_, right_y_}, font_.fitted(text, canvas_.size().width / 2, scale_), colour, render::Align::right);
    right_y_ += line_height_;
}

void ViewerPanel::add_switch(char letter, std::string_view name, std::string_view setting) {
    write({margin_, left_y_}, std::string(1, static_cast<char>(letter - 'a' + 'A')), key_colour);
    const int x = write({margin_ + key_width * scale_, left_y_}, name, label_colour);
    write({x + margin_, left_y_}, setting, value_colour);
    left_y_ += line_height_;
}

void ViewerPanel::add_subject(const Subject& subject) {
    add_on_right(subject.name, key_colour);
    for (const std::string& fact : subject.facts) add_on_right(fact, value_colour);
}

void ViewerPanel::add_counts(const Subject& subject, const render::RenderCounts& counts) {
    for (const auto& [label, count] : {std::pair("vertices", static_cast<int>(subject.mesh.vertices().size())),
                                       {"objects in view", counts.objects_in_view},
                                       {"triangles", counts.triangles},
                                       {"facing", counts.facing},
                                       {"clipped", counts.clipped},
                                       {"drawn", counts.drawn},
                                       {"effects", counts.effects}}) {
        write({right_ - count_width * scale_, right_y_}, label, label_colour, render::Align::right);
        add_on_right(std::to_string(count), value_colour);
    }
}

void ViewerPanel::add_choices(const bake::FaceChoices& choices) {
    const auto add_heading = [this](std::string_view heading) {
        right_y_ += line_height_ / 2;
        add_on_right(heading, label_colour);
    };
    if (!choices.materials.empty()) add_heading("materials");
    for (const std::string& name : choices.materials) add_on_right(name, value_colour);
    if (!choices.colours.empty()) add_heading("colours");
    for (const mesh::Rgb colour : choices.colours) {
        const int side = line_height_ - 2 * scale_;
        canvas_.fill({right_ - count_width * scale_ - side, right_y_, side, side}, palette_colour_near(colour));
        add_on_right(bake::hex_of(colour), value_colour);
    }
}

void ViewerPanel::draw_footer() const {
    const int bottom = canvas_.size().height;
    write({margin_, bottom - line_height_ - scale_}, "Drag or arrows orbit. Wheel or + - zooms. Q quits.",
          label_colour);
    const int swatch = swatch_side * scale_;
    canvas_.sprite(swatches(), {right_ - mesh::shades_per_ramp * swatch, bottom - margin_ - mesh::ramp_count * swatch},
                   swatch);
}

void ViewerPanel::add_message(std::string_view text, mesh::Ramp ramp) {
    const int width = right_ - 2 * margin_ - mesh::shades_per_ramp * swatch_side * scale_;
    std::vector<std::string> lines(1);
    for (const char32_t character : code_points(text)) {
        const std::string next = utf8({&character, 1});
        if (font_.width(lines.back() + next, scale_) > width) lines.emplace_back();
        lines.back() += next;
    }
    message_y_ -= static_cast<int>(lines.size()) * line_height_;
    for (int y = message_y_; const std::string& line : lines) {
        write({margin_, y}, line, render::palette_index(ramp, message_shade));
        y += line_height_;
    }
}

}  // namespace farplane::tools
