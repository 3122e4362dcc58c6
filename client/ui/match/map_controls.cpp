#include "client/ui/match/map_controls.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "client/view/map_options.hpp"

namespace farplane::ui {
namespace {

constexpr Duration order_settles = std::chrono::milliseconds(800);

// A press that moves farther than this, in pixels, turns the map and chooses nothing.
constexpr int longest_click = 6;

// The option that is drawn nearest to the pointer, if any is close to it.
template <typename Option>
std::optional<Option> option_at(const std::vector<Option>& options, const view::View& view,
                                std::optional<input::PointerPosition> pointer) {
    std::optional<Option> nearest;
    Fixed least = 0.04_fx;  // of the frame's height
    for (const Option& option : options) {
        const std::optional<Fixed> gap =
            pointer ? view.gap_on_map(option.position, {pointer->x, pointer->y}) : std::nullopt;
        if (!gap || *gap >= least) continue;
        least = *gap;
        nearest = option;
    }
    return nearest;
}

// The position after `current` among so many options. The one past the last stands for having chosen none.
std::size_t stepped(std::ptrdiff_t current, std::ptrdiff_t options, int direction) {
    return static_cast<std::size_t>((current + direction + options + 1) % (options + 1));
}

}  // namespace

// A button that was down when the map opened must still be let go, so its release is left for others too.
bool MapControls::handle(const input::InputEvent& event) {
    if (const auto* move = std::get_if<input::PointerEvent>(&event)) {
        move_pointer(move->at);
        return true;
    }
    const auto* button = std::get_if<input::MouseButtonEvent>(&event);
    if (!button || (button->button != input::MouseButton::left && button->button != input::MouseButton::right))
        return false;
    click(*button);
    return button->down;
}

void MapControls::move_pointer(input::PointerPosition to) {
    if (pressed_at_ && std::abs(to.x - pressed_at_->x) + std::abs(to.y - pressed_at_->y) > longest_click)
        is_dragging_ = true;
    if (is_dragging_) view_.drag_map({to.x - pointer_->x, to.y - pointer_->y});
    pointer_ = to;
}

void MapControls::click(const input::MouseButtonEvent& click) {
    pointer_ = click.at;
    if (click.button == input::MouseButton::right) {
        if (click.down) pick_order();
        return;
    }
    if (!click.down && pressed_at_ && !is_dragging_) pick_spawn();
    pressed_at_ = click.down ? pointer_ : std::nullopt;
    is_dragging_ = false;
}

// A second click on the choice leaves it to the game again.
void MapControls::pick_spawn() {
    const auto option = option_at(view::spawn_options(match_.sight), view_, pointer_);
    if (!option) return;
    match_.spawn_choice = option->choice == match_.spawn_choice ? sim::SpawnChoice{} : option->choice;
}

// Likewise, one on the leader's own order hands the wing back to the commander.
void MapControls::pick_order() {
    const sight::Sight& sight = match_.sight;
    const auto option = option_at(view::order_options(sight), view_, pointer_);
    if (!option) return;
    const bool is_own_order = sight.wing.overruled && option->objective->id == sight.own->status.order;
    match_.order_to_send = is_own_order ? sim::ObjectiveId::none : option->objective->id;
    pending_order_.reset();
}

bool MapControls::act(input::Action action) {
    switch (action) {
    case input::Action::target_next: step_spawn(1); return true;
    case input::Action::target_nearest: step_spawn(-1); return true;
    case input::Action::target_ahead: step_order(); return true;
    default: return false;
    }
}

void MapControls::step_spawn(int direction) {
    const std::vector<view::SpawnOption> options = view::spawn_options(match_.sight);
    const auto current = std::ranges::find(options, match_.spawn_choice, &view::SpawnOption::choice);
    const std::size_t next = stepped(current - options.begin(), std::ssize(options), direction);
    match_.spawn_choice = next < options.size() ? options[next].choice : sim::SpawnChoice{};
}

void MapControls::step_order() {
    const sight::Sight& sight = match_.sight;
    const std::vector<sight::Goal> options = view::order_options(sight);
    if (options.empty()) return;
    const sim::ObjectiveId shown =
        pending_order_.value_or(sight.wing.overruled ? sight.own->status.order : sim::ObjectiveId::none);
    const auto current = std::ranges::find(options, shown, [](const sight::Goal& goal) { return goal.objective->id; });
    const std::size_t next = stepped(current - options.begin(), std::ssize(options), 1);
    pending_order_ = next < options.size() ? options[next].objective->id : sim::ObjectiveId::none;
    pending_for_ = {};
}

// An objective's id means nothing once play has begun afresh.
void MapControls::advance(Duration elapsed) {
    const sim::Phase phase = match_.sight.round.phase;
    if (std::exchange(phase_, phase) != phase) match_.spawn_choice.objective = sim::ObjectiveId::none;
    if (!pending_order_) return;
    pending_for_ += elapsed;
    if (pending_for_ >= order_settles) match_.order_to_send = std::exchange(pending_order_, std::nullopt);
}

void MapControls::release() {
    pointer_.reset();
    pressed_at_.reset();
    is_dragging_ = false;
}

view::MapOverlay MapControls::overlay() const {
    view::MapOverlay overlay{.spawn = match_.spawn_choice, .pending_order = pending_order_};
    if (const auto spawn = option_at(view::spawn_options(match_.sight), view_, pointer_)) {
        overlay.hovered = spawn->position;
    } else if (const auto order = option_at(view::order_options(match_.sight), view_, pointer_)) {
        overlay.hovered = order->position;
    }
    return overlay;
}

}  // namespace farplane::ui
