#include "client/view/hud/labels.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "client/view/hud/marker_shapes.hpp"

namespace farplane::view {
namespace {

constexpr struct LabelStyle {
    Fraction longest{2, 5};  // of the HUD's width
    int side_padding = 2;
    PerLayout bar_width{32, 18};
    PerLayout arrow_radius{6, 4};
    Angle arrow_barb = 135_deg;
} label_style;

// How far a label may slide from its anchor, as a share of the frame's height.
constexpr Fraction reach_of(LabelRank rank) {
    switch (rank) {
    case LabelRank::target:
    case LabelRank::threat: return {1, 2};
    case LabelRank::order: return {1, 3};
    case LabelRank::wing:
    case LabelRank::waypoint: return {1, 6};
    case LabelRank::name: break;
    }
    return {1, 30};
}

constexpr Direction opposite_of(Direction direction) {
    switch (direction) {
    case Direction::up: return Direction::down;
    case Direction::down: return Direction::up;
    case Direction::right: return Direction::left;
    case Direction::left: break;
    }
    return Direction::right;
}

// The given one, its opposite, and the other two.
std::array<Direction, 4> directions_from(Direction first) {
    const bool is_vertical = first == Direction::up || first == Direction::down;
    const Direction across = is_vertical ? Direction::right : Direction::up;
    return {first, opposite_of(first), across, opposite_of(across)};
}

render::Rect centred_on(render::Point centre, render::Size size) {
    return {centre.x - size.width / 2, centre.y - size.height / 2, size.width, size.height};
}

render::Rect beside(const Label& label, render::Size size, Direction side) {
    render::Rect box = centred_on(label.anchor, size);
    switch (side) {
    case Direction::up: box.y = label.anchor.y - label.clearance - size.height; break;
    case Direction::down: box.y = label.anchor.y + label.clearance + 1; break;
    case Direction::right: box.x = label.anchor.x + label.clearance + 1; break;
    case Direction::left: box.x = label.anchor.x - label.clearance - size.width; break;
    }
    return box;
}

// A label, cut to length and measured. Its arrow is on the side that it points to.
class LabelBox {
public:
    LabelBox(const Hud& hud, const Label& label) : hud_(hud), label_(label) {
        const int longest = label_style.longest.of(hud.area.width);
        for (const std::string* line : {&label.text, &label.detail}) {
            if (line->empty()) continue;
            lines_.push_back(hud.canvas.fitted(*line, longest));
            plate_.width = std::max(plate_.width, hud.canvas.width(lines_.back()) + 2 * label_style.side_padding);
            plate_.height += ScaledCanvas::line_height;
        }
        if (label.health) {
            plate_.width = std::max(plate_.width, hud.pick(label_style.bar_width) + 2 * label_style.side_padding);
            plate_.height += health_bars_height + 1;
        }
        if (label.bearing) arrow_side_ = 2 * hud.pick(label_style.arrow_radius) + 3;
    }

    [[nodiscard]] render::Size size() const {
        return {plate_.width + arrow_side_, std::max(plate_.height, arrow_side_)};
    }

    void draw(render::Rect box) const {
        render::Rect plate{box.x, box.y + (box.height - plate_.height) / 2, plate_.width, plate_.height};
        if (label_.bearing) {
            const bool points_left = label_.bearing->signed_raw() < 0;
            if (points_left) plate.x += arrow_side_;
            draw_arrow({(points_left ? box.x : plate.right()) + arrow_side_ / 2, box.y + box.height / 2});
        }
        hud_.canvas.darken(plate, hud_style.plate_shade);
        render::Point at{plate.x + plate.width / 2, plate.y};
        for (const std::string& line : lines_) {
            hud_.canvas.text(at, line, &line == &lines_.front() ? label_.colour : ink::label, render::Align::centre);
            at.y += ScaledCanvas::line_height;
        }
        if (label_.health) draw_health_bars(hud_, at, hud_.pick(label_style.bar_width), *label_.health);
    }

private:
    void draw_arrow(render::Point centre) const {
        const int radius = hud_.pick(label_style.arrow_radius);
        const Angle bearing = *label_.bearing;
        const auto draw = [&](int reach, render::PaletteIndex colour) {
            hud_.canvas.triangle(polar(centre, reach, bearing), polar(centre, reach, bearing + label_style.arrow_barb),
                                 polar(centre, reach, bearing - label_style.arrow_barb), colour);
        };
        draw(radius + 1, ink::black);
        draw(radius, label_.colour);
    }

    const Hud& hud_;
    const Label& label_;
    std::vector<std::string> lines_;
    render::Size plate_;
    int arrow_side_ = 0;
};

std::optional<render::Rect> place(const Hud& hud, const Label& label, render::Size size) {
    render::Rect on_anchor = centred_on(label.anchor, size);
    on_anchor.x = std::max(hud.area.x, std::min(on_anchor.x, hud.area.right() - size.width));
    on_anchor.y = std::max(hud.area.y, std::min(on_anchor.y, hud.area.bottom() - size.height));

    std::array<Approach, 4> approaches;
    std::ranges::transform(directions_from(label.side), approaches.begin(), [&](Direction direction) {
        return Approach{label.bearing ? on_anchor : beside(label, size, direction), direction};
    });
    constexpr std::size_t subjects_per_rank = std::size_t{1} << 24;
    const auto key = static_cast<LabelPlacer::Key>(index_of(label.rank) * subjects_per_rank + label.subject);

    // An arrow means the same anywhere, so it may go farther than a label that must be seen to belong to its anchor.
    const LabelRank rank = label.bearing ? std::min(label.rank, LabelRank::order) : label.rank;
    return hud.placer.place_label(key, approaches, reach_of(rank).of(hud.height()));
}

}  // namespace

void LabelQueue::add(Label label) {
    const auto after_its_rank = std::ranges::upper_bound(labels_, label.rank, {}, &Label::rank);
    labels_.insert(after_its_rank, std::move(label));
}

void draw_labels(const Hud& hud) {
    for (const Label& label : hud.labels.labels()) {
        const LabelBox box(hud, label);
        if (const std::optional<render::Rect> room = place(hud, label, box.size())) box.draw(*room);
    }
}

}  // namespace farplane::view
