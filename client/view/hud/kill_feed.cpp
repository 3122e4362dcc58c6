#include "client/view/hud/text_column.hpp"

// The top right corner: the kills and deaths of the pilot and their wing. A spectator is told of all that they see.

namespace farplane::view {
namespace {

constexpr struct KillFeedStyle {
    Fixed shown_for = 6_fx;
    PerLayout rows{5, 3};
    PerLayout names_in_width{8, 7};  // a name is cut to fit so many times in the HUD's width
    render::PaletteIndex cause_colour = render::palette_index(mesh::Ramp::grey, 10);
} kill_feed_style;

void add_kill(const Hud& hud, TextColumn& column, const KillFeedEntry& kill) {
    const int name_width = hud.area.width / hud.pick(kill_feed_style.names_in_width);
    const auto name = [&](const Combatant& who) {
        return hud.canvas.fitted(who.is_own() ? "You" : who.name, name_width);
    };
    const bool names_cause = !hud.compact() && kill.cause != kill.killer.name;
    const std::string cause = names_cause ? "  " + hud.canvas.fitted(kill.cause, name_width) + "  " : " × ";
    column.add({TextRun{name(kill.killer), kill.killer.colour}, TextRun{cause, kill_feed_style.cause_colour},
                TextRun{name(kill.victim), kill.victim.colour}});
}

}  // namespace

// Newest first.
void draw_kill_feed(const Hud& hud) {
    TextColumn column(hud, {hud.area.right(), hud.area.y}, render::Align::right);
    column.end_at(hud.centre().y);
    const int rows = hud.pick(kill_feed_style.rows);
    auto kill = hud.state.kills.rbegin();
    for (int row = 0; row < rows && kill != hud.state.kills.rend(); ++row, ++kill) {
        if (hud.age(kill->when) > kill_feed_style.shown_for) break;
        add_kill(hud, column, *kill);
    }
}

}  // namespace farplane::view
