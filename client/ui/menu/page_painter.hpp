#pragma once

#include <span>
#include <string>

#include "client/ui/menu/page_layout.hpp"

namespace farplane::ui {

struct Caret {
    std::size_t bytes_after = 0;
    bool lit = true;
};

// Where the player is on a page.
struct PageCursor {
    int row = 0;
    int first_visible = 0;
    Caret caret;
};

void paint_page(const MenuCanvas& pen, const Page& page, const PageLayout& layout, PageCursor cursor);

// A row's line of text, in a box. A long one scrolls to keep the caret in view.
void paint_text_entry(const MenuCanvas& pen, const Row& row, render::Rect area, bool selected, Caret caret);

// Below the help, if the frame has room for another line.
void paint_prompts(const MenuCanvas& pen, const PageLayout& layout, std::string_view prompts);

// Stacks them at the foot of the frame, the last one lowest.
void paint_notices(const MenuCanvas& pen, std::span<const std::string> texts);

}  // namespace farplane::ui
