#include "client/ui/settings_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "shared/config/toml_value.hpp"
#include "shared/net/address.hpp"
#include "shared/sight/roster.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::ui {
namespace {

constexpr int format_version = 1;
constexpr std::size_t max_file_bytes = std::size_t{1} << 20;
constexpr std::size_t max_tuned_axes = 1024;

constexpr std::array<std::pair<std::string_view, std::vector<std::string> Settings::*>, 3> server_lists{
    {{"favourites", &Settings::favourites}, {"recent", &Settings::recent}, {"lists", &Settings::lists}}};

// The keys that hold a name, and where each is in the settings.
auto names_in(auto& settings) {
    return std::array{std::pair{"name", &settings.name}, std::pair{"ship", &settings.ship},
                      std::pair{"arena", &settings.game.arena}};
}

std::optional<config::TomlValue> find_in(const config::TomlValue& root, std::string_view section,
                                         std::string_view key) {
    const auto table = root.find(section);
    return table ? table->find(key) : std::nullopt;
}

// A name that is a number, as in `frame_cap = 60`, needs no quotes.
std::size_t read_choice(const SettingField& field, const config::TomlValue& value) {
    const bool names_are_numbers = std::isdigit(static_cast<unsigned char>(field.names.front().front())) != 0;
    if (value.is_text() || !names_are_numbers) return value.choice(field.names);
    const auto found = std::ranges::find(field.names, std::to_string(value.integer(0, INT32_MAX)));
    if (found == field.names.end())
        value.fail(fmt::format(R"(must be one of "{}")", fmt::join(field.names, R"(", ")")));
    return static_cast<std::size_t>(found - field.names.begin());
}

int read_field(const SettingField& field, const config::TomlValue& value) {
    switch (field.form) {
    case SettingField::Form::toggle: return value.boolean();
    case SettingField::Form::choice: return static_cast<int>(read_choice(field, value));
    case SettingField::Form::number: break;
    }
    return static_cast<int>(value.integer(field.low, field.high));
}

void read_bindings(const config::TomlValue& table, input::Bindings& bindings) {
    for (const input::Action action : input::all_actions) {
        const auto list = table.find(input::info_of(action).key);
        if (!list) continue;
        bindings.clear(action);
        auto items = list->is_text() ? std::vector{*list} : list->items(0, input::Bindings::max_per_action);
        std::ranges::reverse(items);  // each one added goes first
        for (const config::TomlValue& item : items) {
            const auto control = input::parse_control(item.text());
            if (!control) {
                item.fail(fmt::format(R"(has "{}", which is no control (some are "W", "Left Shift", "Right Click" )"
                                      R"(and "044f:b10a Button 1"))",
                                      item.text()));
            }
            // A control may be taken from the preset, but not from an action that the file has already listed.
            if (const auto displaced = bindings.add(action, *control);
                displaced && *displaced < action && table.find(input::info_of(*displaced).key)) {
                item.fail(fmt::format(R"(has "{}", and so has "{}": take it from one of them)", item.text(),
                                      input::info_of(*displaced).key));
            }
        }
    }
}

// With its port and in lower case, which is how the browser knows a server.
std::string read_address(const config::TomlValue& value) {
    const std::string text = value.text();
    try {
        return to_string(net::parse_host_and_port(text));
    } catch (const BadInput& error) {
        value.fail(fmt::format("has a {}", error.what()));
    }
}

void read_axis(const config::TomlValue& table, Settings& settings) {
    const input::JoystickId joystick = folded(table["joystick"].text());
    if (!input::is_joystick_id(joystick))
        table["joystick"].fail(R"(must be a USB vendor and product, such as "044f:b10a")");
    const int axis = static_cast<int>(table["axis"].integer(1, input::joystick_axes)) - 1;  // the file counts from 1
    input::AxisTuning& tuning = settings.axes[{joystick, axis}];
    if (const auto value = table.find("dead_zone")) {
        tuning.dead_zone = static_cast<int>(value->integer(0, input::AxisTuning::max_dead_zone));
    }
    if (const auto value = table.find("curve")) tuning.curve = static_cast<int>(value->integer(0, 100));
    if (const auto value = table.find("inverted")) tuning.inverted = value->boolean();
}

Settings read_settings(const config::TomlValue& root) {
    if (const auto version = root.find("version"); version && version->integer(1, INT32_MAX) > format_version) {
        version->fail("is that of a newer Farplane");
    }
    Settings settings;
    for (const auto& [key, name] : names_in(settings)) {
        if (const auto value = root.find(key)) *name = clean_text(value->text(), sight::max_name_bytes);
    }
    for (const SettingField& field : setting_fields()) {
        if (const auto value = find_in(root, field.section, field.key)) field.set(settings, read_field(field, *value));
    }
    for (const auto& [key, member] : server_lists) {
        if (const auto list = find_in(root, "servers", key)) {
            for (const config::TomlValue& item : list->items(0, max_listed_servers)) {
                const bool is_url = member == &Settings::lists;
                (settings.*member).push_back(is_url ? item.text() : read_address(item));
            }
        }
    }
    settings.bindings = input::preset_bindings(settings.preset, settings.layout);
    if (const auto table = root.find("bindings")) read_bindings(*table, settings.bindings);
    if (const auto list = root.find("axes")) {
        for (const config::TomlValue& table : list->items(0, max_tuned_axes)) read_axis(table, settings);
    }
    root.reject_unknown_keys();
    return settings;
}

std::string field_text(const SettingField& field, int value) {
    switch (field.form) {
    case SettingField::Form::toggle: return value ? "true" : "false";
    case SettingField::Form::choice: return config::toml_quoted(field.names[static_cast<std::size_t>(value)]);
    case SettingField::Form::number: break;
    }
    return std::to_string(value);
}

template <typename Items, typename Text>
std::string list_line(std::string_view key, const Items& items, Text text) {
    std::string joined;
    for (const auto& item : items) joined += (joined.empty() ? "" : ", ") + config::toml_quoted(text(item));
    return fmt::format("{} = [{}]\n", key, joined);
}

std::string settings_text(const Settings& settings) {
    std::string text = fmt::format(
        "# Farplane writes this file anew when a setting changes in the game.\nversion = {}\n", format_version);
    for (const auto& [key, name] : names_in(settings))
        text += fmt::format("{} = {}\n", key, config::toml_quoted(*name));
    std::string_view section;
    for (const SettingField& field : setting_fields()) {
        if (field.section != section) text += fmt::format("\n[{}]\n", field.section);
        section = field.section;
        text += fmt::format("{} = {}\n", field.key, field_text(field, field.get(settings)));
    }
    text += "\n[servers]\n";
    for (const auto& [key, member] : server_lists) {
        text += list_line(key, settings.*member, [](const std::string& item) { return item; });
    }
    text += "\n[bindings]\n";
    for (const input::Action action : input::all_actions) {
        text += list_line(input::info_of(action).key, settings.bindings[action],
                          [](const input::Control& control) { return to_string(control); });
    }
    for (const auto& [axis, tuning] : settings.axes) {
        text += fmt::format("\n[[axes]]\njoystick = {}\naxis = {}\ndead_zone = {}\ncurve = {}\ninverted = {}\n",
                            config::toml_quoted(axis.first), axis.second + 1, tuning.dead_zone, tuning.curve,
                            tuning.inverted);
    }
    return text;
}

}  // namespace

Settings load_settings(const std::filesystem::path& file) {
    std::error_code unreadable;
    if (!std::filesystem::exists(file, unreadable) && !unreadable) return {};
    return read_settings(config::TomlValue::load(file, max_file_bytes));
}

void save_settings(const std::filesystem::path& file, const Settings& settings) {
    if (load_settings(file) != settings) write_file(file, settings_text(settings));
}

}  // namespace farplane::ui
