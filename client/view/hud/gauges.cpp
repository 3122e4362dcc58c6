#include "client/view/hud/hud.hpp"
#include "shared/sim/gunnery.hpp"

namespace farplane {
namespace {

constexpr int row_count = 4;
constexpr std::array<std::string_view, 4> power_names{"Balanced", "Engines", "Shields", "Guns"};

// A column of rows in a bottom corner: a label, a bar or pips, and a figure.
class Panel {
public:
    Panel(const Hud& hud, Align side)
        : hud_(hud),
          row_height_(hud.compact() ? 9 : 12),
          label_width_(hud.compact() ? 22 : 48),
          bar_width_(hud.compact() ? 40 : 90) {
        const int width = label_width_ + bar_width_ + figure_width;
        const int padding = hud.compact() ? 0 : 4;
        next_ = {side == Align::left ? hud.area.x + padding : hud.area.right() - width - padding,
                 hud.area.bottom() - row_count * row_height_};
        if (!hud.vantage.inside || hud.compact()) {
            hud.pen.smoke({next_.x - padding - 1, next_.y - padding - 1, width + 2 * padding + 2,
                           row_count * row_height_ + padding + 2},
                          6);
        }
    }

    struct Label {
        std::string_view full;
        std::string_view brief;
    };

    void bar(Label label, Fixed share, Ramp ramp, int figure, bool is_low = false) {
        hud_.pen.bar(slot(), share, ramp);
        for (int x = bar_width_ / 10; x < bar_width_; x += bar_width_ / 10) {
            hud_.pen.fill({slot().x + x - 1, slot().y, 1, slot().height}, palette_index(ramp, 1));
        }
        finish(label, std::to_string(figure), is_low ? hud_.blinking(ink::alarm) : ink::text);
    }

    // One for each that is left, or a bar where they are too many.
    void pips(Label label, int left, int full, Ramp ramp) {
        const int pitch = bar_width_ / std::max(full, 10);
        if (pitch < 3) hud_.pen.bar(slot(), Fixed::ratio(left, full), ramp);
        for (int i = 0; pitch >= 3 && i < full; ++i) {
            hud_.pen.bar({slot().x + i * pitch, slot().y, pitch - 1, slot().height}, i < left ? 1_fx : 0_fx, ramp);
        }
        finish(label, std::to_string(left), left == 0 ? ink::label : ink::text);
    }

    void words(Label label, std::string_view text, PaletteIndex colour) {
        hud_.pen.text({slot().x, next_.y}, hud_.pen.fitted(text, bar_width_ + figure_width), colour);
        finish(label, {}, colour);
    }

    // A thin one under the last row's bar.
    void underline(Fixed share, Ramp ramp) const {
        hud_.pen.bar({slot().x, slot().bottom() - row_height_ + 1, bar_width_, hud_.compact() ? 1 : 2}, share, ramp);
    }

private:
    static constexpr int figure_width = 4 * Font::digit_advance + 3;

    [[nodiscard]] Rect slot() const { return {next_.x + label_width_, next_.y + 2, bar_width_, 5}; }

    void finish(Label label, std::string_view figure, PaletteIndex colour) {
        hud_.pen.text(next_, hud_.compact() ? label.brief : label.full, ink::label);
        hud_.pen.text({slot().right() + figure_width, next_.y}, figure, colour, Align::right);
        next_.y += row_height_;
    }

    const Hud& hud_;
    int row_height_;
    int label_width_;
    int bar_width_;
    Point next_;
};

// Never 0 while any is left.
int points(Fixed share, Fixed whole) { return (share * whole + Fixed::from_raw(Fixed::one_raw - 1)).floor(); }

void draw_ship_panel(const Hud& hud, const OwnShip& own, const ShipClass& ship_class) {
    const Condition& condition = own.condition;
    const Fixed speed = length(own.flight.velocity);
    const bool is_critical = condition.hull < 0.35_fx;
    Panel panel(hud, Align::left);
    panel.bar({"SHIELD", "SHD"}, condition.shield, Ramp::cyan, points(condition.shield, ship_class.shield));
    panel.bar({"HULL", "HUL"}, condition.hull, is_critical ? Ramp::red : Ramp::green,
              points(condition.hull, ship_class.hull), is_critical);
    panel.bar({"SPEED", "SPD"}, std::min(speed / ship_class.speed, 1_fx),
              own.flight.boosting || own.flight.cruising ? Ramp::fire : Ramp::steel, speed.round());
    panel.underline(own.flight.boost_left, Ramp::fire);
    panel.words({"POWER", "PWR"}, power_names.at(index_of(own.input.power)),
                own.input.power == Power::balanced ? ink::text : ink::notice);
}

void draw_weapon_panel(const Hud& hud, const OwnShip& own, const ShipClass& ship_class) {
    const Fixed energy = own.flight.gun_energy;
    const Weapon& gun = hud.content()[gun_of(ship_class, own.input.second_gun)];
    Panel panel(hud, Align::right);
    panel.words({"GUN", "GUN"}, gun.title, ink::text);
    panel.bar({"ENERGY", "NRG"}, energy, Ramp::yellow, points(energy, 100_fx), energy < gun.energy * 2);
    panel.pips({"MISSILE", "MSL"}, own.condition.missiles, ship_class.missiles, Ramp::red);
    panel.pips({"FLARES", "FLR"}, own.condition.flares, ship_class.flares, Ramp::fire);
}

}  // namespace

void draw_gauges(const Hud& hud) {
    const OwnShip& own = *hud.sight.own;
    const ShipClass& ship_class = hud.content()[own.condition.ship_class];
    draw_ship_panel(hud, own, ship_class);
    draw_weapon_panel(hud, own, ship_class);
}

}  // namespace farplane
