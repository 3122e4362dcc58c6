#include <fmt/format.h>

#include "client/ui/pages/online_pages.hpp"
#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::ui {
namespace {

Page invitation_page(UiState& ui, const net::Invitation& invitation) {
    std::string text = "You are invited to " + to_string(invitation.addresses.front());
    for (std::size_t i = 1; i < invitation.addresses.size(); ++i) text += " or " + to_string(invitation.addresses[i]);
    text += ".";
    text += invitation.key ? " The link has a key, so only the server that its writer meant is joined."
                           : " The link has no key, so the server cannot be checked on a first visit.";
    if (!invitation.party.empty()) text += " It puts you in a party with the others who use it.";
    if (!invitation.directory.empty()) text += fmt::format(" Joining asks {} for the way in.", invitation.directory);
    Page page{
        .title = "Invitation",
        .form = Page::Form::wide,
        .text = printable(text),
        .rows = {request_button(ui, "Join", "", JoinServer{invitation}),
                 request_button(ui, "Watch", "As a spectator.", JoinServer{.server = invitation, .spectate = true})},
        .is_question = true};
    if (const std::optional<Row> offer = directory_offer_row(ui, invitation)) page.rows.push_back(*offer);
    return page;
}

}  // namespace

void open_invitation(UiState& ui, std::string_view link) {
    try {
        ui.menu.open([&ui, invitation = net::parse_invitation(link)] { return invitation_page(ui, invitation); });
    } catch (const BadInput& error) {
        open_message(ui, "That link does not work", error.what());
    }
}

void open_reach(UiState& ui) {
    ui.menu.open([&ui, &match = *ui.match] {
        Page page{.title = "Can friends join?", .form = Page::Form::wide, .text = match.reach.summary};
        if (match.invitation)
            page.rows = {copy_invitation_row(ui, *match.invitation), copy_address_row(ui, *match.invitation)};
        return page;
    });
}

Row copy_invitation_row(UiState& ui, const net::Invitation& invitation) {
    return request_button(ui, "Copy invitation", "A link that a friend can click or paste. It holds no password.",
                          CopyText{.text = to_string(invitation), .name = "the invitation"});
}

Row copy_address_row(UiState& ui, const net::Invitation& invitation) {
    const std::string address = to_string(invitation.addresses.front());
    return request_button(ui, "Copy address", address, CopyText{.text = address, .name = address});
}

}  // namespace farplane::ui
