#include "shared/bake/rule_sets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "shared/bake/layered_table.hpp"
#include "shared/content/library.hpp"
#include "shared/content/schema.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake {
namespace {

constexpr std::size_t max_rule_sets = 32;
constexpr std::string_view wildcard_name = "*";

constexpr std::array<std::string_view, 5> folders_of_things{"weapons", "utilities", "ships", "structures", "arenas"};
constexpr std::array files_at_the_top{content::object_classes_file, content::tuning_file};

Layer layer_from(const config::TomlValue& table, Layer::Origin origin) {
    if (!is_table(table)) table.fail("must be a table");
    return {.origin = origin, .table = table};
}

void add_things(const config::TomlValue& folder, LayersByName& things) {
    for (const std::string& key : folder.keys()) {
        const config::TomlValue table = folder[key];
        const std::string name = folded(key);
        const bool is_wildcard = name == wildcard_name;
        if (!is_wildcard && !content::is_content_name(name)) {
            table.fail(fmt::format("is neither \"*\" nor a name of at most {} letters a to z, digits, - and _",
                                   content::max_content_name_bytes));
        }
        things[name].push_back(layer_from(table, is_wildcard ? Layer::Origin::wildcard : Layer::Origin::rule_set));
        for (const std::string_view own_key : {based_on_key, remove_key}) {
            if (is_wildcard && table.find(own_key)) table[own_key].fail("cannot be given for \"*\"");
        }
    }
}

std::string read_words(LayeredTable& file, std::string_view key, std::size_t max_bytes) {
    const std::vector<LayerValue> values = file.find(key);
    return values.empty() ? "" : parse_text(values.front().value, max_bytes);
}

RuleSetLayers read_rule_set(const Definition& definition, Report& report) {
    const auto is_built_in = [](const Layer& layer) { return layer.origin == Layer::Origin::built_in; };
    RuleSetLayers rule_set{.name = definition.name,
                           .place = definition.layers.front().table->place(),
                           .is_built_in = std::ranges::all_of(definition.layers, is_built_in)};
    if (rule_set.name == content::standard_rules)
        throw BadInput(fmt::format("{}: that name stands for no rule set: rename the file", rule_set.place));

    LayeredTable file = table_of(definition);
    rule_set.title = read_words(file, "title", content::max_title_bytes);
    if (rule_set.title.empty()) rule_set.title = rule_set.name;
    rule_set.description = read_words(file, "description", content::max_description_bytes);
    for (const std::string_view folder : folders_of_things) {
        for (const LayerValue& layer : file.find(folder)) add_things(layer.value, rule_set.layers[folder]);
    }
    for (const std::string_view name : files_at_the_top) {
        for (const LayerValue& layer : file.find(name)) {
            rule_set.layers[top_folder][std::string(name)].push_back(layer_from(layer.value, Layer::Origin::rule_set));
        }
    }
    for (const UnknownKey& key : file.unknown_keys()) report.add_error(key.line);
    return rule_set;
}

// A wildcard's layers go under what the rule set says of a thing by name, and over all else.
std::vector<Definition> define_folder(LayersByName things, const LayersByName& changes, Report& report) {
    std::vector<Layer> wildcards;
    for (const auto& [name, layers] : changes) {
        std::vector<Layer>& own = name == wildcard_name ? wildcards : things[name];
        own.insert(own.begin(), layers.begin(), layers.end());
    }
    std::vector<Definition> definitions = define_each(things, report);
    for (Definition& definition : definitions) {
        std::vector<Layer>& layers = definition.layers;
        if (layers.empty()) continue;
        const auto is_by_name = [](const Layer& layer) { return layer.origin == Layer::Origin::rule_set; };
        layers.insert(std::ranges::find_if_not(layers, is_by_name), wildcards.begin(), wildcards.end());
    }
    return definitions;
}

}  // namespace

std::vector<RuleSetLayers> read_rule_sets(const LayersByName& files, Report& report) {
    const std::vector<Definition> definitions = define_each(files, report);
    if (definitions.size() > max_rule_sets) {
        report.add_error(
            fmt::format("the assets and mods may have {} rule sets in all, not {}", max_rule_sets, definitions.size()));
        return {};
    }
    std::vector<RuleSetLayers> rule_sets;
    for (const Definition& definition : definitions) {
        try {
            if (!definition.layers.empty()) rule_sets.push_back(read_rule_set(definition, report));
        } catch (const BadInput& error) {
            report.add_error(error.what());
        }
    }
    return rule_sets;
}

Definitions define_content(const LayersByFolder& standard, const LayersByFolder& changes, Report& report) {
    Definitions definitions;
    for (const auto& [folder, things] : standard) {
        if (folder == rule_set_folder) continue;
        definitions[folder] =
            define_folder(things, changes.contains(folder) ? changes.at(folder) : LayersByName{}, report);
    }
    return definitions;
}

}  // namespace farplane::bake
