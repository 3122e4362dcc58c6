#include "client/view/hud/instruments.hpp"

#include <algorithm>
#include <string>

#include "client/view/cockpit_design.hpp"
#include "client/view/hud/gauges.hpp"
#include "client/view/hud/hud.hpp"

// Draws the gauges. From behind the ship they are bars. In a cockpit they take the form of its design.

namespace farplane::view {
namespace {

constexpr struct InstrumentStyle {
    PerLayout padding{4, 1};  // inside a bank
    PerLayout row_height{12, 9};
    PerLayout gap_to_radar{12, 4};
    render::PaletteIndex screen = ink::black;
    render::PaletteIndex bezel = render::palette_index(mesh::Ramp::steel, 6);
    mesh::Ramp reserve_ramp = mesh::Ramp::fire;
    int most_segments = 10;

    // The radar's strip, and its width in heights of the strip.
    PerLayout least_radar_height{48, 36};
    Fraction radar_height{3, 20};  // of the frame's, in the full layout
    Fraction radar_width{9, 5};
} instrument_style;

// A row for each gauge: its name, a bar and a figure.
constexpr struct BarStyle {
    PerLayout name_width{48, 22};
    PerLayout width{90, 40};
    int figure_width = 4 * render::Font::digit_advance + 3;
    int drop = 2;  // from the top of its row
    int height = 5;
    PerLayout reserve_height{2, 1};
} bar_style;

// The other forms have a cell for each gauge, side by side: a face, and under it the name.
constexpr struct CellStyle {
    int most = 4;
    PerLayout width{42, 26};
    PerLayout face_height{35, 23};
    PerLayout column_width{14, 9};
    PerLayout reserve_width{3, 2};
} cell_style;

// Bearings are clockwise from straight up, and sweeps are in degrees.
constexpr struct DialStyle {
    Angle dial_start = -135_deg;
    Fixed dial_sweep = 270_fx;
    Angle meter_start = -70_deg;
    Fixed meter_sweep = 140_fx;
    PerLayout thickness{3, 2};
    Fixed segment_gap = 14_fx;
    int meter_marks = 4;
    int lit_shade = 11;
    int unlit_shade = 3;
} dial_style;

render::Size bank_size(const Hud& hud, GaugeForm form) {
    const int padding = 2 * hud.pick(instrument_style.padding);
    const int row_height = hud.pick(instrument_style.row_height);
    if (form != GaugeForm::bars) {
        return {cell_style.most * hud.pick(cell_style.width) + padding,
                2 * row_height + hud.pick(cell_style.face_height) + padding};
    }
    const std::size_t gauges = std::max(ship_gauges(hud.content(), *hud.sight.own).gauges.size(),
                                        weapon_gauges(hud.content(), *hud.sight.own).gauges.size());
    return {hud.pick(bar_style.name_width) + hud.pick(bar_style.width) + bar_style.figure_width + padding,
            static_cast<int>(gauges + 1) * row_height + padding};
}

// Things that are counted have a segment each, unless they are too many.
bool is_counted(const Gauge& gauge) { return gauge.capacity > 0 && gauge.capacity <= instrument_style.most_segments; }

class BankPainter {
public:
    BankPainter(const Hud& hud, render::Rect bank)
        : hud_(hud),
          canvas_(hud.canvas),
          inside_(padded(bank, -hud.pick(instrument_style.padding))),
          row_height_(hud.pick(instrument_style.row_height)) {}

    void draw_rows(const GaugeBank& bank) const {
        render::Rect row{inside_.x, inside_.y + 1, inside_.width, row_height_};
        draw_setting(bank, row);
        for (const Gauge& gauge : bank.gauges) {
            row.y += row_height_;
            draw_bar(gauge, row);
        }
    }

    void draw_cells(const GaugeBank& bank, GaugeForm form) const {
        draw_setting(bank, inside_);
        const int width = inside_.width / static_cast<int>(bank.gauges.size());
        render::Rect face{inside_.x, inside_.y + row_height_, width, hud_.pick(cell_style.face_height)};
        for (const Gauge& gauge : bank.gauges) {
            if (form == GaugeForm::dials) draw_dial(gauge, face);
            if (form == GaugeForm::columns) draw_column(gauge, face);
            if (form == GaugeForm::meters) draw_meter(gauge, face);
            const int drop = row_height_ - render::Font::line_height + 1;
            canvas_.text({face.x + width / 2, face.bottom() + drop}, shown_name(gauge.name, width - 1), ink::label,
                         render::Align::centre);
            face.x += width;
        }
    }

private:
    [[nodiscard]] std::string shown_name(const GaugeName& name, int room) const {
        return !hud_.compact() && canvas_.width(name.full) <= room ? name.full : canvas_.fitted(name.brief, room);
    }

    void draw_figure(const Gauge& gauge, render::Point at, render::Align align) const {
        render::PaletteIndex colour = gauge.is_low ? hud_.blinking(ink::alarm) : ink::text;
        if (gauge.capacity > 0 && gauge.figure == 0) colour = ink::label;
        canvas_.text(at, std::to_string(gauge.figure), colour, align);
    }

    void draw_setting(const GaugeBank& bank, render::Rect row) const {
        const int indent = hud_.pick(bar_style.name_width);
        canvas_.text({row.x, row.y}, shown_name(bank.setting_name, indent), ink::label);
        canvas_.text({row.x + indent, row.y}, canvas_.fitted(bank.setting, row.width - indent),
                     bank.setting_stands_out ? ink::notice : ink::text);
    }

    void draw_bar(const Gauge& gauge, render::Rect row) const {
        const BarStyle& style = bar_style;
        const int indent = hud_.pick(style.name_width);
        const render::Rect bar{row.x + indent, row.y + style.drop, hud_.pick(style.width), style.height};
        const int pitch = bar.width / instrument_style.most_segments;
        if (is_counted(gauge)) {
            for (int i = 0; i < gauge.capacity; ++i) {
                canvas_.bar({bar.x + i * pitch, bar.y, pitch - 1, bar.height}, i < gauge.figure ? 1_fx : 0_fx,
                            gauge.ramp);
            }
        } else {
            canvas_.bar(bar, gauge.share, gauge.ramp);
            for (int x = pitch; x < bar.width; x += pitch)
                canvas_.fill({bar.x + x - 1, bar.y, 1, bar.height}, ink::black);
        }
        if (gauge.reserve) {
            canvas_.bar({bar.x, bar.bottom() + 1, bar.width, hud_.pick(style.reserve_height)}, *gauge.reserve,
                        instrument_style.reserve_ramp);
        }
        canvas_.text({row.x, row.y}, shown_name(gauge.name, indent - 1), ink::label);
        draw_figure(gauge, {row.right(), row.y}, render::Align::right);
    }

    // Lit from the foot up.
    void fill_column(render::Rect column, Fixed share, mesh::Ramp ramp) const {
        canvas_.fill(column, render::palette_index(ramp, dial_style.unlit_shade));
        const int lit = share > 0_fx ? std::clamp((share * column.height).round(), 1, column.height) : 0;
        canvas_.fill({column.x, column.bottom() - lit, column.width, lit},
                     render::palette_index(ramp, dial_style.lit_shade));
    }

    void draw_column(const Gauge& gauge, render::Rect face) const {
        const int middle = face.x + face.width / 2;
        const int width = hud_.pick(cell_style.column_width);
        const render::Rect column{middle - width / 2, face.y + render::Font::line_height, width,
                                  face.height - render::Font::line_height};
        fill_column(column, gauge.share, gauge.ramp);

        constexpr int least_segment_height = 3;
        const int most = column.height / least_segment_height;
        const int segments = gauge.capacity > 0 && gauge.capacity <= most ? gauge.capacity : most;
        for (int i = 1; i < segments; ++i) {
            canvas_.fill({column.x, column.bottom() - 1 - column.height * i / segments, width, 1}, ink::black);
        }
        if (gauge.reserve) {
            fill_column({column.right() + 1, column.y, hud_.pick(cell_style.reserve_width), column.height},
                        *gauge.reserve, instrument_style.reserve_ramp);
        }
        draw_figure(gauge, {middle, face.y}, render::Align::centre);
    }

    struct Scale {
        render::Point centre;
        int radius;
        Angle start;
        Fixed sweep;
        int thickness;
    };

    // The part of a scale between two shares of it.
    void draw_band(const Scale& scale, Interval part, mesh::Ramp ramp, int shade) const {
        const Angle from = scale.start + Angle::from_degrees(scale.sweep * part.from);
        for (int inset = 0; inset < scale.thickness; ++inset) {
            canvas_.arc(scale.centre, scale.radius - inset, from, scale.sweep * (part.to - part.from),
                        render::palette_index(ramp, shade));
        }
    }

    void draw_scale(const Scale& scale, Fixed share, mesh::Ramp ramp) const {
        draw_band(scale, {share, 1_fx}, ramp, dial_style.unlit_shade);
        draw_band(scale, {0_fx, share}, ramp, dial_style.lit_shade);
    }

    // On a thin scale of its own, just outside the other.
    void draw_reserve(Scale scale, const Gauge& gauge) const {
        if (!gauge.reserve) return;
        scale.radius += 2;
        scale.thickness = 1;
        draw_scale(scale, *gauge.reserve, instrument_style.reserve_ramp);
    }

    void draw_dial(const Gauge& gauge, render::Rect face) const {
        const DialStyle& style = dial_style;
        const int radius = face.height / 2;
        const render::Point centre{face.x + face.width / 2, face.y + radius};
        const Scale scale{centre, radius - 1, style.dial_start, style.dial_sweep, hud_.pick(style.thickness)};
        canvas_.fill_ellipse(centre, {radius, radius}, instrument_style.screen);
        if (is_counted(gauge)) {
            for (int i = 0; i < gauge.capacity; ++i) {
                const Fixed end = Fixed::ratio(i + 1, gauge.capacity) - style.segment_gap / style.dial_sweep;
                draw_band(scale, {Fixed::ratio(i, gauge.capacity), end}, gauge.ramp,
                          i < gauge.figure ? style.lit_shade : style.unlit_shade);
            }
        } else {
            draw_scale(scale, gauge.share, gauge.ramp);
        }
        draw_reserve(scale, gauge);
        draw_figure(gauge, centre + render::Point{1, 1 - render::Font::line_height / 2}, render::Align::centre);
    }

    // A needle over an arc, with the figure under its pivot.
    void draw_meter(const Gauge& gauge, render::Rect face) const {
        const DialStyle& style = dial_style;
        const int figure_top = face.bottom() - render::Font::line_height + 1;
        const int radius = std::min(figure_top - face.y - 3, hud_.pick(cell_style.width) / 2 - 1);
        const render::Point pivot{face.x + face.width / 2, figure_top - 2};
        const Scale scale{pivot, radius, style.meter_start, style.meter_sweep, hud_.pick(style.thickness)};
        const auto bearing_at = [&](Fixed share) { return scale.start + Angle::from_degrees(scale.sweep * share); };
        draw_scale(scale, gauge.share, gauge.ramp);
        draw_reserve(scale, gauge);

        const int marks = is_counted(gauge) ? gauge.capacity : style.meter_marks;
        for (int i = 1; i < marks; ++i) {
            const Angle bearing = bearing_at(Fixed::ratio(i, marks));
            canvas_.line(polar(pivot, radius - scale.thickness + 1, bearing), polar(pivot, radius, bearing),
                         ink::black);
        }
        canvas_.line(pivot, polar(pivot, radius - 1, bearing_at(gauge.share)), ink::white);
        canvas_.fill(square_around(pivot, 1), ink::label);
        draw_figure(gauge, {pivot.x + 1, figure_top}, render::Align::centre);
    }

    const Hud& hud_;
    const ScaledCanvas& canvas_;
    render::Rect inside_;
    int row_height_;
};

// In a cockpit a bank is a screen in the console, but for dials, which are set straight into it.
void draw_bank(const Hud& hud, const GaugeBank& bank, render::Rect place) {
    const GaugeForm form = hud.instruments->form;
    hud.placer.reserve(place);
    if (!hud.camera.in_cockpit) {
        hud.canvas.darken(place, hud_style.plate_shade);
    } else if (form != GaugeForm::dials) {
        hud.canvas.fill(place, instrument_style.screen);
        hud.canvas.outline(padded(place, 1), instrument_style.bezel);
    }
    const BankPainter painter(hud, place);
    if (form == GaugeForm::bars) {
        painter.draw_rows(bank);
    } else {
        painter.draw_cells(bank, form);
    }
}

}  // namespace

InstrumentLayout lay_out_instruments(const Hud& hud) {
    const InstrumentStyle& style = instrument_style;
    const CockpitDesign* const cockpit =
        hud.camera.in_cockpit ? &cockpit_design_of(hud.content(), hud.sight.own->status.ship_class) : nullptr;
    const GaugeForm form = cockpit ? cockpit->gauges : GaugeForm::bars;
    const render::Size bank = bank_size(hud, form);

    // In a narrow frame the radar has only what the banks leave.
    const int between_banks = hud.area.width - 2 * (bank.width + hud.pick(style.gap_to_radar));
    const int least_height = hud.pick(style.least_radar_height);
    const int usual_height = hud.compact() ? least_height : std::max(least_height, style.radar_height.of(hud.height()));
    const int radar_width = std::min(style.radar_width.of(usual_height), between_banks);
    const int radar_height = radar_width * style.radar_width.denominator / style.radar_width.numerator;

    const int inset = cockpit ? cockpit->banks_inward.of((between_banks - radar_width) / 2) : 0;
    const int top = hud.area.bottom() - bank.height;
    return {.form = form,
            .ship_bank = {hud.area.x + inset, top, bank.width, bank.height},
            .weapon_bank = {hud.area.right() - inset - bank.width, top, bank.width, bank.height},
            .radar = {hud.centre().x - radar_width / 2, hud.area.bottom() - radar_height, radar_width, radar_height}};
}

void draw_instruments(const Hud& hud) {
    draw_bank(hud, ship_gauges(hud.content(), *hud.sight.own), hud.instruments->ship_bank);
    draw_bank(hud, weapon_gauges(hud.content(), *hud.sight.own), hud.instruments->weapon_bank);
}

}  // namespace farplane::view
