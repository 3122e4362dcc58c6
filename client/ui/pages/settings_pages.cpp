#include <fmt/format.h>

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
        page.rows.insert(
            page.rows.begin(),
            {page_button(ui, "Bindings", "Which key, button or axis does what.", open_bindings),
             page_button(ui, "Joysticks", "Dead zone, curve and inversion of each axis.", open_joysticks)});
        return page;
    });
}

// Names the joystick only where there is more than one to tell apart, or it is not plugged in.
std::string list_controls(const UiState& ui, input::Action action) {
    constexpr std::size_t longest_name = 12;
    std::string text;
    for (const input::Control& control : ui.settings.bindings[action]) {
        const input::Joystick* joystick = ui.joysticks.find(control.joystick);
        if (!text.empty()) text += ", ";
        if (joystick && ui.joysticks.plugged().size() > 1) text += clean_text(joystick->name, longest_name) + " ";
        text += input::label_of(control);
        if (!joystick && !control.joystick.empty()) text += " (unplugged)";
    }
    return text.empty() ? "-" : text;
}

void finish_capture(UiState& ui, input::Action action, const input::Control& control) {
    if (const auto displaced = ui.settings.bindings.rebind(action, control)) {
        ui.notices.notify(
            fmt::format("{} was taken from \"{}\"", input::label_of(control), input::info_of(*displaced).label));
    }
}

void open_capture(UiState& ui, input::Action action) {
    ui.menu.open([&ui, capture = input::ControlCapture(action, ui.joysticks)]() mutable {
        const auto capture_input = [&](const input::InputEvent& event) {
            const auto* key = std::get_if<input::KeyEvent>(&event);
            if (key && key->down && key->key == input::Key::escape) return ui.menu.close();
            if (const auto control = capture.handle(event, ui.joysticks)) {
                finish_capture(ui, capture.action(), *control);
                ui.menu.close();
            }
        };
        return Page{
            .title = std::string(input::info_of(capture.action()).label),
            .form = Page::Form::wide,
            .text = capture.action() == input::Action::throttle
                        ? "Push the lever toward full speed. Escape leaves it as it is."
                        : "Press the key or button, or move the stick, that is to do this. Escape leaves it as it is.",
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

void add_axis_rows(std::vector<Row>& rows, Settings& settings, const input::JoystickId& id, int axis, double position) {
    const input::AxisTuning tuning = settings.tuning(id, axis);
    const auto setter = [&settings, id, axis](auto member) {
        return [&settings, id, axis, member](auto value) { settings.axes[{id, axis}].*member = value; };
    };
    const double output = input::apply_tuning(position, tuning);
    rows.push_back({.label = fmt::format("Axis {}", axis + 1),
                    .value = fmt::format("{:+.0f}", output * 100),
                    .level = (output + 1) / 2,
                    .heading = true});
    rows.push_back(slider("Dead zone", "Raise it until the axis reads 0 at rest.", tuning.dead_zone,
                          {.high = input::AxisTuning::max_dead_zone, .step = 1},
                          setter(&input::AxisTuning::dead_zone)));
    rows.push_back(
        slider("Curve", "More gives finer aim near the centre.", tuning.curve, {}, setter(&input::AxisTuning::curve)));
    rows.push_back(switch_row("Inverted", "", tuning.inverted, setter(&input::AxisTuning::inverted)));
}

void open_axes(UiState& ui, const input::JoystickId& id) {
    ui.menu.open([&ui, id] {
        const input::Joystick* joystick = ui.joysticks.find(id);
        if (!joystick) return Page{.title = "Joystick", .text = "It has been unplugged."};
        Page page{.title = joystick->name};
        for (int axis = 0; axis < input::first_hat_axis; ++axis) {
            if (const auto position = ui.joysticks.position(id, axis))
                add_axis_rows(page.rows, ui.settings, id, axis, *position);
        }
        return page;
    });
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
            page.rows.push_back(
                {.label = std::string(info.label),
                 .value = list_controls(ui, action),
                 .help = "Choose it, then move the control. Delete, or a pad's third button, clears it.",
                 .choose = [&ui, action] { open_capture(ui, action); },
                 .clear = [&ui, action] { ask_to_clear(ui, action); }});
        }
        return page;
    });
}

void open_joysticks(UiState& ui) {
    ui.menu.open([&ui] {
        Page page{.title = "Joysticks"};
        for (const auto& [slot, joystick] : ui.joysticks.plugged()) {
            page.rows.push_back(button(joystick.name, joystick.id, [&ui, id = joystick.id] { open_axes(ui, id); }));
        }
        if (page.rows.empty()) page.text = "None is plugged in. Plug one in at any time, and it shows here.";
        return page;
    });
}

}  // namespace farplane::ui
