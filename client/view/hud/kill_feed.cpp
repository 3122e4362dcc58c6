#include "client/view/hud/hud.hpp"

namespace farplane {
namespace {

constexpr Fixed shown_for = 6_fx;

PaletteIndex ink_of(const Party& party) { return party.is_own ? ink::white : ink::of(party.team); }

void draw_report(const Hud& hud, const KillReport& report, int y) {
    const Pen& pen = hud.pen;
    const int name_width = hud.area.width / (hud.compact() ? 7 : 8);
    const std::string killer = pen.fitted(report.killer.name, name_width);
    const std::string victim = pen.fitted(report.victim.name, name_width);
    const std::string cause = hud.compact() || report.cause == report.killer.name
                                  ? " × "
                                  : "  " + pen.fitted(report.cause, name_width) + "  ";
    const int width = pen.width(killer) + pen.width(cause) + pen.width(victim);

    int x = hud.area.right() - width - 1;
    pen.smoke({x - 2, y - 1, width + 3, Pen::line_height + 1});
    x = pen.text({x, y}, killer, ink_of(report.killer));
    x = pen.text({x, y}, cause, palette_index(Ramp::grey, 10));
    pen.text({x, y}, victim, ink_of(report.victim));
}

}  // namespace

// Newest first.
void draw_kill_feed(const Hud& hud) {
    int y = hud.area.y + 1;
    int room = hud.compact() ? 3 : 5;
    for (auto report = hud.news.kills.rbegin(); report != hud.news.kills.rend() && room-- > 0; ++report) {
        if (hud.age(report->when) > shown_for) break;
        draw_report(hud, *report, y);
        y += Pen::line_height + 1;
    }
}

}  // namespace farplane
