#include "client/bots/plan/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "shared/config/quantity.hpp"
#include "shared/config/toml_value.hpp"
#include "shared/system/error.hpp"
#include "shared/system/folders.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::bots {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::size_t max_file_bytes = 1 << 20;
constexpr std::size_t max_stages = 1000;
constexpr std::size_t max_groups = 100;
constexpr std::size_t max_groups_by_stages = 2000;
constexpr std::size_t max_lines = 100;
constexpr std::size_t max_title_bytes = 60;
constexpr Duration longest_stage = 24h * 30;
constexpr Duration shortest_time = 100ms;
constexpr Duration join_spacing = 4ms;
constexpr double least_weight = 1e-6;
constexpr double most_weight = 1e6;
constexpr double largest_number = 1e9;

fs::path locate(const fs::path& file_or_name) {
    std::error_code ignored;
    const bool is_a_file = fs::exists(file_or_name, ignored) && !fs::is_directory(file_or_name, ignored);
    if (is_a_file || file_or_name.has_extension() || file_or_name.has_parent_path()) return file_or_name;

    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(assets_folder() / "scenarios")) {
        const std::string name = entry.path().stem().string();
        if (name == folded(file_or_name.string())) return entry.path();
        names.push_back(name);
    }
    std::ranges::sort(names);
    throw BadInput(
        fmt::format("unknown scenario \"{}\"{}", file_or_name.string(), suggestion(file_or_name.string(), names)));
}

// Gives a parser's error the value's file and line.
void read_with(const config::TomlValue& value, const auto& parse) {
    const std::string text =
        value.is_text() ? value.text() : fmt::format("{}", value.number(-largest_number, largest_number));
    try {
        parse(text);
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}: {}", value.place(), error.what()));
    }
}

Duration duration_from(const config::TomlValue& value) {
    const Duration duration = value.duration();
    if (duration < shortest_time || duration > longest_stage)
        value.fail(fmt::format("must be from {} ms to 30 days", shortest_time / 1ms));
    return duration;
}

Group read_group(const config::TomlValue& table, Group group, std::size_t number) {
    group.name = fmt::format("group {}", number);
    if (const auto name = table.find("name")) {
        group.name = clean_text(name->text(), max_title_bytes);
        if (group.name.empty()) name->fail("is empty");
    }
    if (const auto weight = table.find("weight")) group.weight = weight->number(least_weight, most_weight);
    if (const auto name = table.find("behaviour"))
        group.behaviour = static_cast<Behaviour>(name->choice(behaviour_names));
    if (const auto name = table.find("skill"))
        group.skill = static_cast<pilot::Skill>(name->choice(pilot::skill_names()));
    if (const auto stay = table.find("stay")) group.stay = duration_from(*stay);
    if (const auto download = table.find("download")) group.download = download->boolean();
    if (const auto light = table.find("light"))
        read_with(*light, [&](const std::string& text) { group.light = config::parse_fraction(text); });
    for (const net::LinkSetting& setting : net::link_settings()) {
        if (const auto value = table.find(setting.name)) {
            read_with(*value, [&](const std::string& text) { setting.set(group.link, text); });
        }
    }
    return group;
}

LoadStage read_stage(const config::TomlValue& table, const std::vector<LoadStage>& earlier) {
    LoadStage stage{.name = fmt::format("stage {}", earlier.size() + 1)};
    if (const auto name = table.find("name")) stage.name = clean_text(name->text(), max_title_bytes);
    const std::optional<config::TomlValue> count = earlier.empty() ? table["count"] : table.find("count");
    stage.count = count ? static_cast<std::size_t>(count->integer(0, max_bots)) : earlier.back().count;
    stage.duration = duration_from(table["duration"]);
    if (const auto ramp = table.find("ramp")) {
        stage.ramp = ramp->duration();
        if (*stage.ramp > stage.duration) ramp->fail("is longer than the stage's duration, which includes it");
    }
    if (const auto every = table.find("chat_every")) stage.chat_every = duration_from(*every);
    if (const auto lines = table.find("say")) {
        for (const config::TomlValue& line : lines->is_array() ? lines->items(0, max_lines) : std::vector{*lines}) {
            stage.say.push_back(line.text());
        }
    }
    if (const auto reconnect = table.find("reconnect")) stage.reconnect = reconnect->boolean();
    return stage;
}

}  // namespace

Scenario load_scenario(const fs::path& file_or_name, const Group& base) {
    const fs::path path = locate(file_or_name);
    const config::TomlValue file = config::TomlValue::load(path, max_file_bytes);
    Scenario scenario{.name = clean_text(path.stem().string(), max_title_bytes), .groups = {base}};
    if (const auto groups = file.find("group")) {
        scenario.groups.clear();
        for (const config::TomlValue& table : groups->items(1, max_groups))
            scenario.groups.push_back(read_group(table, base, scenario.groups.size() + 1));
    }
    for (const config::TomlValue& table : file["stage"].items(1, max_stages)) {
        scenario.stages.push_back(read_stage(table, scenario.stages));
    }
    if (const auto thresholds = file.find("thresholds")) {
        for (const config::TomlValue& value : thresholds->items()) {
            read_with(value, [&](const std::string& text) {
                scenario.thresholds.push_back(parse_threshold(text));
                check_names(scenario.thresholds.back(), scenario);
            });
        }
    }
    file.reject_unknown_keys();
    if (peak_count(scenario) == 0) throw BadInput(fmt::format("{}: no stage has any bots", path.string()));
    return scenario;
}

void check_names(const Threshold& threshold, const Scenario& scenario) {
    check_names(threshold, names_of(scenario.groups), names_of(scenario.stages));
    const Selector& selector = threshold.selector;
    if (selector.groups.takes_all() || selector.stages.takes_all() || keeps_groups_by_stage(scenario)) return;
    throw BadInput(fmt::format("{}: to name both, a scenario's groups times its stages may be {} at most",
                               threshold.text, max_groups_by_stages));
}

bool keeps_groups_by_stage(const Scenario& scenario) {
    return scenario.groups.size() * scenario.stages.size() <= max_groups_by_stages;
}

std::size_t peak_count(const Scenario& scenario) {
    return std::ranges::max_element(scenario.stages, {}, &LoadStage::count)->count;
}

void scale_count(Scenario& scenario, std::size_t peak) {
    const std::size_t old_peak = peak_count(scenario);
    // Rounded up, so that no stage with bots is left without any.
    for (LoadStage& stage : scenario.stages) stage.count = (stage.count * peak + old_peak - 1) / old_peak;
}

void scale_duration(Scenario& scenario, Duration total) {
    std::chrono::duration<double> old_total{};
    for (const LoadStage& stage : scenario.stages) old_total += stage.duration;
    const auto scale = [&](Duration& part) { part = std::chrono::round<Duration>(part * (total / old_total)); };
    for (LoadStage& stage : scenario.stages) {
        scale(stage.duration);
        if (stage.ramp) scale(*stage.ramp);
    }
}

Duration ramp_of(const LoadStage& stage, std::size_t count_before) {
    const auto change = static_cast<int>(std::max(stage.count, count_before) - std::min(stage.count, count_before));
    return stage.ramp.value_or(std::min(change * join_spacing, stage.duration / 2));
}

}  // namespace farplane::bots
