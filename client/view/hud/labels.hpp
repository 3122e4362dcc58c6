#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/view/hud/label_placer.hpp"
#include "client/view/hud/scaled_canvas.hpp"
#include "shared/sight/contact.hpp"

namespace farplane::view {

// Where there is not room for all, the earlier is placed first and may stray farther from its anchor.
enum class LabelRank : std::uint8_t { target, threat, order, wing, waypoint, name };

// Words about something in the world or on the map.
struct Label {
    LabelRank rank = LabelRank::name;
    std::size_t subject = 0;  // such as an id: it tells the labels of one rank apart from frame to frame
    std::string text;
    std::string detail;  // a second, quieter line
    render::PaletteIndex colour = ink::white;
    const sight::Contact* health = nullptr;  // whose shield and hull go under the words

    render::Point anchor;
    int clearance = 0;               // from the anchor, to leave room for its symbol
    Direction side = Direction::up;  // of the anchor, if that is free

    // For what is off the screen: the label is on its anchor, with an arrow that points this way, clockwise from up.
    std::optional<Angle> bearing;
};

// The elements add labels as they draw. All are placed at the end of the frame, in the room that is left.
class LabelQueue {
public:
    void add(Label label);

    // By rank, and within one as they were added.
    [[nodiscard]] std::span<const Label> labels() const { return labels_; }

private:
    std::vector<Label> labels_;
};

}  // namespace farplane::view
