#include <string>
#include <utility>

#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"

namespace farplane::ui {
namespace {

Row chat_row(UiState& ui, std::string label, sight::ChatChannel channel, std::string& text) {
    const auto send = [&ui, channel, &text] {
        if (text.empty()) return;
        ui.match->chat_to_send.push_back({.channel = channel, .text = text});
        ui.menu.close_all();
    };
    return {.label = std::move(label),
            .help = "A line that begins with / is a command: try /help.",
            .choose = send,
            .text = &text,
            .max_bytes = sight::max_chat_bytes};
}

Row action_row(UiState& ui, input::Action action) {
    return button(std::string(input::info_of(action).label), "Choose it again to put it away.", [&ui, action] {
        ui.match->chosen_action = action;
        ui.menu.close_all();
    });
}

}  // namespace

void open_chat_and_map(UiState& ui) {
    ui.menu.open([&ui, to_all = std::string(), to_team = std::string(), to_wing = std::string()]() mutable {
        Page page{.title = "Chat and map", .form = Page::Form::wide};
        if (!ui.match->is_replay) {
            page.rows = {chat_row(ui, "To all", sight::ChatChannel::all, to_all),
                         chat_row(ui, "To team", sight::ChatChannel::team, to_team)};
            if (!ui.match->sight.wing.members.empty())
                page.rows.push_back(chat_row(ui, "To wing", sight::ChatChannel::wing, to_wing));
        }
        page.rows.push_back(action_row(ui, input::Action::map));
        page.rows.push_back(action_row(ui, input::Action::graph));
        return page;
    });
}

}  // namespace farplane::ui
