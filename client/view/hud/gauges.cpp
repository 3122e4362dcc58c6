#include <array>

#include "client/view/contact_style.hpp"
#include "client/view/hud/hud.hpp"
#include "shared/sim/combat/gunnery.hpp"

namespace farplane::view {
namespace {

constexpr struct GaugeStyle {
    PerLayout row_height{12, 9};
    PerLayout label_width{48, 22};
    PerLayout bar_width{90, 40};
    int figure_width = 4 * render::Font::digit_advance + 3;
    PerLayout padding{4, 0};

    int bar_drop = 2;  // from the top of its row
    int bar_height = 5;
    int bar_segments = 10;
    int divider_shade = 1;
    int least_pip_pitch = 3;
    PerLayout underline_height{2, 1};
    int low_energy_shots = 2;
} gauge_style;

constexpr std::array<std::string_view, 4> power_names{"Balanced", "Engines", "Shields", "Guns"};
static_assert(power_names.size() == index_of(sim::Power::last) + 1);

// A column of rows in a bottom corner: a label, a bar or pips, and a figure.
class GaugePanel {
public:
    GaugePanel(const Hud& hud, render::Align side, int rows)
        : hud_(hud),
          row_height_(hud.pick(gauge_style.row_height)),
          label_width_(hud.pick(gauge_style.label_width)),
          bar_width_(hud.pick(gauge_style.bar_width)) {
        const int width = label_width_ + bar_width_ + figure_width;
        const int height = rows * row_height_;
        const int padding = hud.pick(gauge_style.padding);
        next_ = {side == render::Align::left ? hud.area.x + padding : hud.area.right() - width - padding,
                 hud.area.bottom() - height};

        // In the full layout, the cockpit's console is behind the gauges and they need no plate.
        if (!hud.camera.in_cockpit || hud.compact()) {
            hud.canvas.darken(
                {next_.x - padding - 1, next_.y - padding - 1, width + 2 * padding + 2, height + padding + 2});
        }
    }

    struct Label {
        std::string_view full;
        std::string_view brief;
    };

    void bar(Label label, Fixed share, mesh::Ramp ramp, int figure, bool is_low = false) {
        hud_.canvas.bar(slot(), share, ramp);
        const int segment = bar_width_ / gauge_style.bar_segments;
        for (int x = segment; x < bar_width_; x += segment) {
            hud_.canvas.fill({slot().x + x - 1, slot().y, 1, slot().height},
                             render::palette_index(ramp, gauge_style.divider_shade));
        }
        finish(label, std::to_string(figure), is_low ? hud_.blinking(ink::alarm) : ink::text);
    }

    // One for each that is left, or a bar where they are too many.
    void pips(Label label, int left, int full, mesh::Ramp ramp) {
        const int pitch = bar_width_ / std::max(full, gauge_style.bar_segments);
        if (pitch < gauge_style.least_pip_pitch) {
            hud_.canvas.bar(slot(), Fixed::ratio(left, full), ramp);
        } else {
            for (int i = 0; i < full; ++i) {
                hud_.canvas.bar({slot().x + i * pitch, slot().y, pitch - 1, slot().height}, i < left ? 1_fx : 0_fx,
                                ramp);
            }
        }
        finish(label, std::to_string(left), left == 0 ? ink::label : ink::text);
    }

    void words(Label label, std::string_view text, render::PaletteIndex colour) {
        hud_.canvas.text({slot().x, next_.y}, hud_.canvas.fitted(text, bar_width_ + figure_width), colour);
        finish(label, {}, colour);
    }

    // A thin bar under the last row's bar.
    void underline(Fixed share, mesh::Ramp ramp) const {
        const int top = slot().bottom() - row_height_ + 1;
        hud_.canvas.bar({slot().x, top, bar_width_, hud_.pick(gauge_style.underline_height)}, share, ramp);
    }

private:
    static constexpr int figure_width = gauge_style.figure_width;

    // Where the next row's bar goes.
    [[nodiscard]] render::Rect slot() const {
        return {next_.x + label_width_, next_.y + gauge_style.bar_drop, bar_width_, gauge_style.bar_height};
    }

    void finish(Label label, std::string_view figure, render::PaletteIndex colour) {
        hud_.canvas.text(next_, hud_.compact() ? label.brief : label.full, ink::label);
        hud_.canvas.text({slot().right() + figure_width, next_.y}, figure, colour, render::Align::right);
        next_.y += row_height_;
    }

    const Hud& hud_;
    int row_height_;
    int label_width_;
    int bar_width_;
    render::Point next_;
};

// A share of a whole, rounded up so that it is never 0 while any is left.
int rounded_up(Fixed share, Fixed whole) { return (share * whole + Fixed::from_raw(Fixed::one_raw - 1)).floor(); }

void draw_ship_panel(const Hud& hud, const sight::OwnShip& own, const sim::ShipClass& ship_class) {
    const sim::ShipStatus& status = own.status;
    const Fixed speed = length(own.flight.velocity);
    const bool is_critical = status.hull < critical_hull;
    const bool has_shield = ship_class.shield > 0_fx;
    GaugePanel panel(hud, render::Align::left, has_shield ? 4 : 3);
    if (has_shield)
        panel.bar({"SHIELD", "SHD"}, status.shield, mesh::Ramp::cyan, rounded_up(status.shield, ship_class.shield));
    panel.bar({"HULL", "HUL"}, status.hull, is_critical ? mesh::Ramp::red : mesh::Ramp::green,
              rounded_up(status.hull, ship_class.hull), is_critical);
    panel.bar({"SPEED", "SPD"}, std::min(speed / ship_class.speed, 1_fx),
              own.flight.boosting || own.flight.cruising ? mesh::Ramp::fire : mesh::Ramp::steel, speed.round());
    panel.underline(own.flight.boost_left, mesh::Ramp::fire);
    panel.words({"POWER", "PWR"}, power_names.at(index_of(own.input.power)),
                own.input.power == sim::Power::balanced ? ink::text : ink::notice);
}

void draw_weapon_panel(const Hud& hud, const sight::OwnShip& own, const sim::ShipClass& ship_class) {
    const Fixed energy = own.flight.gun_energy;
    const sim::Weapon& gun = hud.content()[sim::gun_of(ship_class, own.input.second_gun)];
    const bool has_flares = ship_class.flares > 0;
    GaugePanel panel(hud, render::Align::right, 2 + (ship_class.missile ? 1 : 0) + (has_flares ? 1 : 0));
    panel.words({"GUN", "GUN"}, gun.title, ink::text);
    panel.bar({"ENERGY", "NRG"}, energy, mesh::Ramp::yellow, rounded_up(energy, 100_fx),
              energy < gun.energy * gauge_style.low_energy_shots);
    if (ship_class.missile) {
        const bool has_mines = hud.content()[*ship_class.missile].kind == sim::WeaponKind::mine;
        const auto label = has_mines ? GaugePanel::Label{"MINES", "MIN"} : GaugePanel::Label{"MISSILE", "MSL"};
        panel.pips(label, own.status.missiles, ship_class.missiles, mesh::Ramp::red);
    }
    if (has_flares) panel.pips({"FLARES", "FLR"}, own.status.flares, ship_class.flares, mesh::Ramp::fire);
}

}  // namespace

void draw_gauges(const Hud& hud) {
    const sight::OwnShip& own = *hud.sight.own;
    const sim::ShipClass& ship_class = hud.content()[own.status.ship_class];
    draw_ship_panel(hud, own, ship_class);
    draw_weapon_panel(hud, own, ship_class);
}

}  // namespace farplane::view
