#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::ui {

void open_message(UiState& ui, const std::string& title, const std::string& text) {
    const Row dismiss = button("Continue", "", [&ui] { ui.menu.close(); });
    ui.menu.open([title, text = printable(text), dismiss] {
        return Page{.title = title, .form = Page::Form::wide, .text = text, .rows = {dismiss}};
    });
}

void open_confirmation(UiState& ui, const Confirmation& confirmation) {
    const auto decline = [&ui] { ui.menu.close(); };
    const auto accept = [&ui, on_accept = confirmation.on_accept] {
        ui.menu.close();
        on_accept();
    };
    ui.menu.open([confirmation, decline, accept] {
        return Page{.title = confirmation.title,
                    .form = Page::Form::wide,
                    .text = printable(confirmation.text),
                    .rows = {button(confirmation.decline, "", decline), button(confirmation.accept, "", accept)},
                    .is_question = true};
    });
}

}  // namespace farplane::ui
