#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {

void open_message(UiState& ui, const std::string& title, const std::string& text) {
    const Row dismiss = button("Continue", "", [&ui] { ui.menu.close(); });
    ui.menu.open([title, text = printable(text), dismiss] {
        return Page{.title = title, .form = Page::Form::wide, .text = text, .rows = {dismiss}};
    });
}

}  // namespace farplane
