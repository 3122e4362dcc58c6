#include "client/view/hud/hud.hpp"

namespace farplane::view {
namespace {

constexpr struct KillFeedStyle {
    Fixed shown_for = 6_fx;
    PerLayout rows{5, 3};
    PerLayout names_in_width{8, 7};  // a name is cut to fit so many times in the HUD's width
    render::PaletteIndex cause_colour = render::palette_index(mesh::Ramp::grey, 10);
} kill_feed_style;

render::PaletteIndex name_colour(const Combatant& who) { return who.is_own ? ink::white : ink::of(who.team); }

void draw_kill(const Hud& hud, const KillFeedEntry& kill, int y) {
    const ScaledCanvas& canvas = hud.canvas;
    const int name_width = hud.area.width / hud.pick(kill_feed_style.names_in_width);
    const std::string killer = canvas.fitted(kill.killer.name, name_width);
    const std::string victim = canvas.fitted(kill.victim.name, name_width);
    const bool names_cause = !hud.compact() && kill.cause != kill.killer.name;
    const std::string cause = names_cause ? "  " + canvas.fitted(kill.cause, name_width) + "  " : " × ";
    const int width = canvas.width(killer) + canvas.width(cause) + canvas.width(victim);

    int x = hud.area.right() - width - 1;
    canvas.darken({x - 2, y - 1, width + 3, text_row_pitch});
    x = canvas.text({x, y}, killer, name_colour(kill.killer));
    x = canvas.text({x, y}, cause, kill_feed_style.cause_colour);
    canvas.text({x, y}, victim, name_colour(kill.victim));
}

}  // namespace

// Newest first.
void draw_kill_feed(const Hud& hud) {
    const int rows = hud.pick(kill_feed_style.rows);
    auto kill = hud.state.kills.rbegin();
    for (int row = 0; row < rows && kill != hud.state.kills.rend(); ++row, ++kill) {
        if (hud.age(kill->when) > kill_feed_style.shown_for) break;
        draw_kill(hud, *kill, hud.area.y + 1 + row * text_row_pitch);
    }
}

}  // namespace farplane::view
