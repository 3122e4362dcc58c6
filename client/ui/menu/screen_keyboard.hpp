#pragma once

#include <optional>

#include "client/ui/menu/menu_canvas.hpp"
#include "client/ui/menu/navigator.hpp"

namespace farplane::ui {

// A keyboard on the screen, for typing with a pad or a stick. It makes the events that a real one would.
class ScreenKeyboard {
public:
    // Its Done key gives Enter, and going back gives Escape.
    [[nodiscard]] std::optional<input::InputEvent> apply(MenuMove move);

    // Returns the row, in dots, that it leaves above the keys for the line that is being typed.
    [[nodiscard]] render::Rect draw(const MenuCanvas& pen) const;

private:
    enum class Layer : std::uint8_t { small, capital, more };

    std::optional<input::InputEvent> press();
    void step_sideways(int direction);

    Layer layer_ = Layer::small;
    int row_ = 1;
    int column_ = 0;
};

}  // namespace farplane::ui
