#pragma once

#include <optional>

#include "client/input/action.hpp"
#include "client/input/input_event.hpp"
#include "client/ui/match/current_match.hpp"
#include "client/view/view.hpp"
#include "shared/system/clock.hpp"

namespace farplane::ui {

// What a pilot does on the tactical map: choose where to spawn, and as a wing's leader, where to send the wing. The
// choices go into the CurrentMatch.
class MapControls {
public:
    // Both must outlive it.
    MapControls(CurrentMatch& match, view::View& view) : match_(match), view_(view) {}

    // For while the map is open. Each returns whether it has used the event or the action.
    bool handle(const input::InputEvent& event);
    bool act(input::Action action);

    // For every frame.
    void advance(Duration elapsed);

    // Forgets the pointer, for when the map opens or closes.
    void release();

    [[nodiscard]] view::MapOverlay overlay() const;

private:
    void move_pointer(input::PointerPosition to);
    void click(const input::MouseButtonEvent& click);
    void pick_spawn();
    void pick_order();
    void step_spawn(int direction);
    void step_order();

    CurrentMatch& match_;
    view::View& view_;
    std::optional<input::PointerPosition> pointer_;
    std::optional<input::PointerPosition> pressed_at_;  // while the left button is down
    bool is_dragging_ = false;
    sim::Phase phase_{};

    // An order that the leader has stepped to is sent once they have stopped stepping.
    std::optional<sim::ObjectiveId> pending_order_;
    Duration pending_for_{};
};

}  // namespace farplane::ui
