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
        return Page{.title = "Password",
                    .form = Page::Form::wide,
                    .text = fmt::format("{}: {}.", to_string(join.server), printable(why)),
                    .rows = {{.label = "Password",
                              .help = "It travels encrypted, and is not saved.",
                              .choose = send,
                              .text = &password,
                              .max_bytes = max_password_bytes,
                              .secret = true},
                             button("Join", "", send)}};
    });
}

void open_key_question(UiState& ui, const JoinServer& join, const PublicKey& new_key) {
    ui.menu.open([&ui, join, new_key] {
        const auto trust = [&] {
            JoinServer trusting = join;
            trusting.new_key = new_key;
            ui.requests.emplace_back(trusting);
            ui.menu.close();
        };
        return Page{
            .title = "Is this the same server?",
            .form = Page::Form::wide,
            .text = fmt::format("The key of {} has changed since you last joined. It may have been reinstalled, "
                                "or someone may be posing as it to learn the password, which has not been sent.",
                                to_string(join.server)),
            .rows = {
                button("Do not join", "Ask its host whether the key is now " + to_string(new_key).substr(0, 16) + "…",
                       [&ui] { ui.menu.close(); }),
                button("Trust the new key, and send the password", "", trust)}};
    });
}

}  // namespace farplane
