#pragma once

#include <span>
#include <string>
#include <string_view>

#include "client/render/font.hpp"
#include "client/render/renderer.hpp"
#include "client/tools/subject.hpp"

namespace farplane::tools {

// The text around the viewer's picture: the keys down the left, the subject down the right, and messages at the bottom.
class ViewerPanel {
public:
    ViewerPanel(const render::Canvas& canvas, const render::Font& font, int scale);

    // Each adds below what its side has so far.
    void add_switch(char letter, std::string_view name, std::string_view setting);
    void add_subject(const Subject& subject);
    void add_counts(const Subject& subject, const render::RenderCounts& counts);
    void add_choices(const bake::FaceChoices& choices);

    void draw_footer() const;

    // Each goes above the last, on as many lines as it needs.
    void add_message(std::string_view text, mesh::Ramp ramp);

private:
    int write(render::Point at, std::string_view text, render::PaletteIndex colour,
              render::Align align = render::Align::left) const;
    void add_on_right(std::string_view text, render::PaletteIndex colour);

    render::Canvas canvas_;
    const render::Font& font_;
    int scale_;
    int line_height_;
    int margin_;
    int right_;
    int left_y_;
    int right_y_;
    int message_y_;
};

}  // namespace farplane::tools
