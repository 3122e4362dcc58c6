#include <fmt/format.h>

#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/protocol/messages.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::ui {

void open_progress(UiState& ui, const std::function<std::string()>& status) {
    ui.menu.open([&ui, status] {
        const Row cancel = request_button(ui, "Cancel", "", LeaveMatch{});
        return Page{.title = "Joining", .text = printable(status()), .rows = {cancel}, .back = cancel.choose};
    });
}

void open_restart_wait(UiState& ui, const std::function<std::string()>& status) {
    ui.menu.open([&ui, status] {
        return Page{.title = "Waiting to rejoin",
                    .text = printable(status()) + ". You rejoin as soon as it is back.",
                    .rows = {request_button(ui, "Give up", "Back to the main menu.", LeaveMatch{})},
                    .is_question = true,
                    .back = [] {}};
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
                    .text = fmt::format("{}: {}.", to_string(join.name()), printable(why)),
                    .rows = {{.label = "Password",
                              .help = "It travels encrypted, and is not saved.",
                              .choose = send,
                              .text = &password,
                              .max_bytes = protocol::max_password_bytes,
                              .secret = true},
                             button("Join", "", send)}};
    });
}

void open_key_question(UiState& ui, const JoinServer& join, const UnverifiedKey& unverified) {
    constexpr std::size_t key_digits_shown = 16;
    const std::string_view doubt =
        unverified.has_changed ? "has changed: the server may have been reinstalled, or someone may be posing as it"
                               : "cannot be checked";
    const std::string text = fmt::format(
        "The key of {} {}. The password has not been sent. Ask the host whether the key is {}… {}",
        to_string(join.name()), doubt, to_string(unverified.key).substr(0, key_digits_shown), unverified.problem);
    JoinServer trusting = join;
    trusting.new_key = unverified.key;
    open_confirmation(ui, {.title = "Is this the right server?",
                           .text = text,
                           .decline = "Do not join",
                           .accept = "Trust this key, and send the password",
                           .on_accept = [&ui, trusting] { ui.requests.emplace_back(trusting); }});
}

}  // namespace farplane::ui
