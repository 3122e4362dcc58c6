#include <fmt/core.h>

#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/protocol/messages.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {

void open_progress(UiState& ui, const std::function<std::string()>& status) {
    ui.menu.open([&ui, status] {
        const Row cancel = request_button(ui, "Cancel", "", LeaveMatch{});
        return Page{.title = "Joining", .text = printable(status()), .rows = {cancel}, .back = cancel.choose};
    });
}

void open_password_question(UiState& ui, const JoinServer& join, const std::string& why) {
    ui.menu.open([&ui, join = JoinServer(join), why, password = std::string()]() mutable {
        const auto send = [&] {
            join.password = password;
            ui.requests.emplace_back(join);
            ui.menu.close();
        };
        return Page {.title = "Password",
                    .form = Page::Form::wide,
                    .text = fmt::format("{}: {}.", to_string(join.server), printable(why)),
                    .rows = {{.label = "Password",
                              .on_accept = [&ui, trusting] {
                ui.requests.emplace_back(trusting); }});
        }

}  // namespace farplane
