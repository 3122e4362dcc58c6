#include <fmt/core.h>

#include "client/ui/input/control_capture.hpp"
#include "client/ui/pages/pages.hpp"
#include "client/ui/pages/rows.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

Row section_button(Lobby& lobby, const std::string& title, std::string_view section, std::string help) {
    return button(title, std::move(help), [&lobby, title, section] {
        lobby.menu.open(
            [&lobby, title, section] { return Page{.title = title, .rows = setting_rows(lobby, section)}; });
    });
}

void open_controls(Lobby& lobby) {
    lobby.menu.open([&lobby] {
        Page page{.title = "Controls", .rows = setting_rows(lobby, "controls")};
        page.rows.insert(
            page.rows.begin(),
            {page_button(lobby, "Bindings", "Which key, button or axis does what.", open_bindings),
             page_button(lobby, "Joysticks", "Dead zone, curve and inversion of each axis.", open_joysticks)});
        return page;
    });
}

// Names the joystick only where there is more than one to tell apart, or it is not plugged in.
std::string list_controls(const Lobby& lobby, Action action) {
    constexpr std::size_t longest_name = 12;
    std::string text;
    for (const Control& control : lobby.settings.bindings[action]) {
        const Joystick* joystick = lobby.joysticks.find(control.joystick);
        if (!text.empty()) text += ", ";
        if (joystick && lobby.joysticks.plugged().size() > 1) text += clean_text(joystick->name, longest_name) + " ";
        text += label_of(control);
        if (!joystick && !control.joystick.empty()) text += " (unplugged)";
    }
    return text.empty() ? "-" : text;
}

void finish_capture(Lobby& lobby, Action action, const Control& control) {
    if (const auto loser = lobby.settings.bindings.rebind(action, control)) {
        lobby.notice = fmt::format("{} was taken from \"{}\"", label_of(control), text_of(*loser).label);
    }
}

void open_capture(Lobby& lobby, Action action) {
    lobby.menu.open([&lobby, capture = ControlCapture(action, lobby.joysticks)]() mutable {
        const auto listen = [&](const InputEvent& event) {
            const auto* key = std::get_if<KeyEvent>(&event);
            if (key && key->down && key->key == Key::escape) return lobby.menu.close();
            if (const auto control = capture.handle(event, lobby.joysticks)) {
                finish_capture(lobby, capture.action(), *control);
                lobby.menu.close();
            }
        };
        return Page{
            .title = std::string(text_of(capture.action()).label),
            .form = Page::Form::wide,
            .text = capture.action() == Action::throttle
                        ? "Push the lever toward full speed. Escape leaves it as it is."
                        : "Press the key or button, or move the stick, that is to do this. Escape leaves it as it is.",
            .rows = {{.label = "Now", .value = list_controls(lobby, capture.action())}},
            .listen = listen};
    });
}

void add_axis_rows(std::vector<Row>& rows, Settings& settings, const JoystickId& id, int axis, double position) {
    const AxisTuning tuning = settings.tuning(id, axis);
    const auto setter = [&settings, id, axis](auto member) {
        return [&settings, id, axis, member](auto value) { settings.axes[{id, axis}].*member = value; };
    };
    const double output = shaped(position, tuning);
    rows.push_back({.label = fmt::format("Axis {}", axis + 1),
                    .value = fmt::format("{:+.0f}", output * 100),
                    .level = (output + 1) / 2,
                    .heading = true});
    rows.push_back(slider("Dead zone", "Raise it until the axis reads 0 at rest.", tuning.dead_zone,
                          {.high = AxisTuning::max_dead_zone, .step = 1}, setter(&AxisTuning::dead_zone)));
    rows.push_back(
        slider("Curve", "More gives finer aim near the centre.", tuning.curve, {}, setter(&AxisTuning::curve)));
    rows.push_back(switch_row("Inverted", "", tuning.inverted, setter(&AxisTuning::inverted)));
}

void open_axes(Lobby& lobby, const JoystickId& id) {
    lobby.menu.open([&lobby, id] {
        const Joystick* joystick = lobby.joysticks.find(id);
        if (!joystick) return Page{.title = "Joystick", .text = "It has been unplugged."};
        Page page{.title = joystick->name};
        for (int axis = 0; axis < first_hat_axis; ++axis) {
            if (const auto position = lobby.joysticks.position(id, axis))
                add_axis_rows(page.rows, lobby.settings, id, axis, *position);
        }
        return page;
    });
}

}  // namespace

void open_settings(Lobby& lobby) {
    lobby.menu.open([&lobby, typed = lobby.settings.name]() mutable {
        if (std::string name = clean_text(typed, max_name_bytes); !name.empty()) lobby.settings.name = std::move(name);
        return Page{
            .title = "Settings",
            .rows = {page_button(lobby, "Controls", "Presets, bindings, pointer and joysticks.", open_controls),
                     section_button(lobby, "Display", "display", "Look, full screen, field of view and comfort."),
                     section_button(lobby, "Renderer", "renderer", "Each technique of the software pipeline."),
                     section_button(lobby, "Sound", "sound", "Volumes."),
                     {.label = "Your name",
                      .value = lobby.settings.name,
                      .help = "From the next match on.",
                      .text = &typed,
                      .max_bytes = max_name_bytes}}};
    });
}

void open_bindings(Lobby& lobby) {
    lobby.menu.open([&lobby] {
        Page page{.title = "Bindings", .form = Page::Form::wide};
        for (const Action action : all_actions) {
            const ActionText& text = text_of(action);
            if (!text.heading.empty()) page.rows.push_back(heading(std::string(text.heading)));
            page.rows.push_back(
                {.label = std::string(text.label),
                 .value = list_controls(lobby, action),
                 .help = "Choose it, then move the control. Delete, or a pad's third button, clears it.",
                 .choose = [&lobby, action] { open_capture(lobby, action); },
                 .clear = [&lobby, action] { lobby.settings.bindings.clear(action); }});
        }
        return page;
    });
}

void open_joysticks(Lobby& lobby) {
    lobby.menu.open([&lobby] {
        Page page{.title = "Joysticks"};
        for (const auto& [slot, joystick] : lobby.joysticks.plugged()) {
            page.rows.push_back(
                button(joystick.name, joystick.id, [&lobby, id = joystick.id] { open_axes(lobby, id); }));
        }
        if (page.rows.empty()) page.text = "None is plugged in. Plug one in at any time, and it shows here.";
        return page;
    });
}

}  // namespace farplane
