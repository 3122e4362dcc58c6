#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "client/input/control_capture.hpp"
#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::ui {
namespace {

Row section_button(UiState& ui, const std::string& title, std::string_view section, std::string help) {
    return button(title, std::move(help), [&ui, title, section] {
        ui.menu.open([&ui, title, section] { return Page{.title = title, .rows = setting_rows(ui, section)}; });
    });
}

void open_controls(UiState& ui) {
    ui.menu.open([&ui] {
        Page page{.title = "Controls", .rows = setting_rows(ui, "controls")};
        page.rows.insert(page.rows.begin(),
                         {page_button(ui, "Bindings", "Which key, button or axis does what.", open_bindings),
                          page_button(ui, "Pads and sticks",
                                      "Each axis and button, live. Dead zone, curve and inversion.", open_joysticks)});
        return page;
    });
}

// A pad's controls show while one is plugged in. Another joystick is named only where there is more than one to tell
// apart.
std::string list_controls(const UiState& ui, input::Action action) {
    constexpr std::size_t longest_name = 12;
    std::string text;
    for (const input::Control& control : ui.settings.bindings[action]) {
        const input::Joystick* joystick = ui.devices.find(control.joystick);
        if (control.is_on_pad() && !ui.devices.has(control)) continue;
        if (!text.empty()) text += ", ";
        if (joystick && !control.is_on_pad() && ui.devices.joysticks().size() > 1) {
            text += clean_text(joystick->info.name, longest_name) + " ";
        }
        // A pad's A or X could be taken for the key.
        const std::string label = ui.devices.label_of(control);
        text += control.is_on_pad() && label.size() == 1 ? label + " Button" : label;
        if (!joystick && control.is_on_joystick()) text += " (unplugged)";
    }
    return text.empty() ? "-" : text;
}

// Escape does, and so does a pad's Start, unless it is the menu that is being bound.
bool cancels_capture(const UiState& ui, input::Action action, const input::InputEvent& event) {
    if (const auto* key = std::get_if<input::KeyEvent>(&event)) return key->down && key->key == input::Key::escape;
    const auto* press = std::get_if<input::JoystickButtonEvent>(&event);
    const input::Joystick* joystick = press ? ui.devices.in_slot(press->slot) : nullptr;
    return joystick && joystick->info.pad && press->down && press->button == input::pad::start &&
           action != input::Action::menu;
}

std::string capture_text(const UiState& ui, input::Action action) {
    const std::string_view request = action == input::Action::throttle
                                         ? "Push the lever toward full speed."
                                         : "Press the key or button, or move the stick, that is to do this.";
    if (!ui.devices.find(input::pad_id) || action == input::Action::menu) {
        return fmt::format("{} Escape leaves it as it is.", request);
    }
    return fmt::format("{} Escape or {} leaves it as it is.", request,
                       ui.devices.label_of(input::Control::of(input::pad::start)));
}

void finish_capture(UiState& ui, input::Action action, const input::Control& control) {
    if (const auto displaced = ui.settings.bindings.rebind(action, control)) {
        ui.notices.notify(
            fmt::format("{} was taken from \"{}\"", ui.devices.label_of(control), input::info_of(*displaced).label));
    }
}

void open_capture(UiState& ui, input::Action action) {
    ui.menu.open([&ui, capture = input::ControlCapture(action, ui.devices)]() mutable {
        const auto capture_input = [&](const input::InputEvent& event) {
            if (cancels_capture(ui, capture.action(), event)) return ui.menu.close();
            if (const auto control = capture.handle(event, ui.devices)) {
                finish_capture(ui, capture.action(), *control);
                ui.menu.close();
            }
        };
        return Page{.title = std::string(input::info_of(capture.action()).label),
                    .form = Page::Form::wide,
                    .text = capture_text(ui, capture.action()),
                    .rows = {{.label = "Now", .value = list_controls(ui, capture.action())}},
                    .capture_input = capture_input};
    });
}

void ask_to_clear(UiState& ui, input::Action action) {
    if (ui.settings.bindings[action].empty()) return;
    open_confirmation(ui,
                      {.title = "Clear this binding?",
                       .text = fmt::format("\"{}\" is on {}.", input::info_of(action).label, list_controls(ui, action)),
                       .decline = "Keep it",
                       .accept = "Clear it",
                       .on_accept = [&ui, action] { ui.settings.bindings.clear(action); }});
}

std::string axis_title(const input::Joystick& joystick, int axis) {
    if (!joystick.info.pad) return fmt::format("Axis {}", axis + 1);
    const std::string_view name = input::pad::axis_name(axis, *joystick.info.pad);
    return input::pad::is_trigger(axis) ? std::string(name) : fmt::format("{} {}", name, axis % 2 == 0 ? 'X' : 'Y');
}

// The direction in which the axis is pressed, if it is a trigger or is bound as a pedal.
std::optional<int> pedal_sign(const Settings& settings, const input::Joystick& joystick, int axis) {
    if (joystick.info.pad && input::pad::is_trigger(axis)) return 1;
    for (const int sign : {-1, 1}) {
        if (settings.bindings.action_of(input::Control::pedal(joystick.id, axis, sign), true)) return sign;
    }
    return std::nullopt;
}

void add_axis_rows(std::vector<Row>& rows, Settings& settings, const input::Joystick& joystick, int axis) {
    const input::AxisTuning tuning = settings.tuning(joystick.id, axis);
    const auto setter = [&settings, whole = input::Control::axis(joystick.id, axis)](auto member) {
        return [&settings, whole, member](auto value) { settings.axes[whole].*member = value; };
    };
    const double position = joystick.positions.at(axis);
    const std::optional<int> pedal = pedal_sign(settings, joystick, axis);
    const double output = pedal ? std::abs(input::apply_tuning(input::travel_toward(*pedal, position), tuning))
                                : input::apply_tuning(position, tuning);
    rows.push_back({.label = axis_title(joystick, axis),
                    .value = fmt::format("{}", std::lround(output * 100)),
                    .level = pedal ? output : (output + 1) / 2,
                    .heading = true});
    rows.push_back(slider("Dead zone", "Raise it until the axis reads 0 at rest.", tuning.dead_zone,
                          {.high = input::AxisTuning::max_dead_zone, .step = 1},
                          setter(&input::AxisTuning::dead_zone)));
    rows.push_back(
        slider("Curve", "More gives finer aim near the centre.", tuning.curve, {}, setter(&input::AxisTuning::curve)));
    if (!pedal) rows.push_back(switch_row("Inverted", "", tuning.inverted, setter(&input::AxisTuning::inverted)));
}

std::string held_controls(const input::Joystick& joystick) {
    std::vector<std::string> labels;
    const auto add = [&](const input::Control& control) {
        labels.push_back(input::label_of(control, {}, joystick.info.pad.value_or(input::PadFamily::xbox)));
    };
    for (const int button : joystick.held_buttons) add(input::Control::button(joystick.id, button));
    for (const auto& [axis, position] : joystick.positions) {
        if (axis >= input::first_hat_axis && position != 0)
            add(input::Control::axis(joystick.id, axis, position > 0 ? 1 : -1));
    }
    return labels.empty() ? "none" : fmt::format("{}", fmt::join(labels, ", "));
}

void open_axes(UiState& ui, int slot) {
    ui.menu.open([&ui, slot] {
        const input::Joystick* joystick = ui.devices.in_slot(slot);
        if (!joystick) return Page{.title = "Unplugged", .text = "Go back, and plug it in again."};
        Page page{.title = joystick->info.name, .text = "Buttons held: " + held_controls(*joystick)};
        for (int axis = 0; axis < std::ssize(joystick->info.axes); ++axis)
            add_axis_rows(page.rows, ui.settings, *joystick, axis);
        return page;
    });
}

std::string describe_joystick(const input::Joystick& joystick) {
    const input::JoystickInfo& info = joystick.info;
    if (info.pad) return "All pads share their bindings and their tuning.";
    return fmt::format("{}. Axes: {}, hats: {}, buttons: {}.", joystick.id, info.axes.size(), info.hats, info.buttons);
}

}  // namespace

void open_settings(UiState& ui) {
    ui.menu.open([&ui, typed = ui.settings.name]() mutable {
        if (std::string name = clean_text(typed, sight::max_name_bytes); !name.empty())
            ui.settings.name = std::move(name);
        return Page{.title = "Settings",
                    .rows = {page_button(ui, "Controls", "Presets, bindings, pointer and joysticks.", open_controls),
                             section_button(ui, "Display", "display", "Look, full screen, field of view and comfort."),
                             section_button(ui, "Renderer", "renderer", "Each technique of the software pipeline."),
                             section_button(ui, "Sound", "sound", "Volumes."),
                             {.label = "Your name",
                              .value = ui.settings.name,
                              .help = "From the next match on.",
                              .text = &typed,
                              .max_bytes = sight::max_name_bytes}}};
    });
}

void open_bindings(UiState& ui) {
    ui.menu.open([&ui] {
        Page page{.title = "Bindings", .form = Page::Form::wide};
        std::optional<input::ActionGroup> group;
        for (const input::Action action : input::all_actions) {
            const input::ActionInfo& info = input::info_of(action);
            if (info.group != group) page.rows.push_back(heading(std::string(input::label_of(info.group))));
            group = info.group;
            page.rows.push_back({.label = std::string(info.label),
                                 .value = list_controls(ui, action),
                                 .help = "Choose it, then move the control. Delete clears it.",
                                 .choose = [&ui, action] { open_capture(ui, action); },
                                 .clear = [&ui, action] { ask_to_clear(ui, action); }});
        }
        return page;
    });
}

void open_joysticks(UiState& ui) {
    ui.menu.open([&ui] {
        Page page{.title = "Pads and sticks"};
        for (const auto& [slot, joystick] : ui.devices.joysticks()) {
            page.rows.push_back(
                button(joystick.info.name, describe_joystick(joystick), [&ui, at = slot] { open_axes(ui, at); }));
        }
        if (page.rows.empty()) page.text = "None is plugged in. Plug one in at any time, and it shows here.";
        return page;
    });
}

}  // namespace farplane::ui
