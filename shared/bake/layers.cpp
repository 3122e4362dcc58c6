#include "shared/bake/layers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::bake {
namespace {

constexpr std::size_t max_data_file_bytes = std::size_t{1} << 20;
constexpr std::size_t longest_chain_of_bases = 32;

LayersByName load_files(const AssetFolders::Files& files) {
    LayersByName things;
    for (const auto& [name, versions] : files) {
        for (const AssetFile& file : versions) {
            Layer layer{.origin = file.is_built_in ? Layer::Origin::built_in : Layer::Origin::mod};
            try {
                layer.table = config::TomlValue::load(file.path, max_data_file_bytes);
            } catch (const BadInput& error) {
                layer.problem = error.what();
            }
            things[name].push_back(std::move(layer));
        }
    }
    return things;
}

const config::TomlValue& parsed_table(const Layer& layer) {
    if (!layer.table) throw BadInput(layer.problem);
    return *layer.table;
}

std::string suggest_other(const LayersByName& things, const std::string& word, const std::string& own_name) {
    std::vector<std::string> names;
    for (const auto& thing : things) {
        if (thing.first != own_name) names.push_back(thing.first);
    }
    return suggestion(word, names);
}

// Adds the layers that count of one thing. Returns the last one's table if that is based on another thing.
std::optional<config::TomlValue> add_own_layers(const std::string& name, const std::vector<Layer>& own,
                                                std::vector<Layer>& layers) {
    for (const Layer& layer : own) {
        const config::TomlValue& table = parsed_table(layer);

        // What a later mod puts in the place of a removed thing starts from nothing. But another can be based on it.
        if (removes(table) && &layer != &own.front()) break;
        layers.push_back(layer);

        const std::string base = base_of(table);
        if (!base.empty() && base != name) return table;
        if (base.empty() && layer.is_complete) break;
    }
    return std::nullopt;
}

std::vector<Layer> layers_of(const std::string& name, const LayersByName& things) {
    std::vector<Layer> layers;
    std::vector<std::string> chain{name};
    while (const auto derived = add_own_layers(chain.back(), things.at(chain.back()), layers)) {
        const std::string base = base_of(*derived);
        const config::TomlValue value = (*derived)[based_on_key];
        if (!things.contains(base))
            value.fail(fmt::format("cannot be \"{}\"{}", base, suggest_other(things, base, chain.back())));
        if (std::ranges::count(chain, base) > 0)
            value.fail(fmt::format("cannot be \"{}\", which is itself based on \"{}\"", base, chain.back()));
        if (chain.size() > longest_chain_of_bases)
            value.fail(fmt::format("makes a chain of more than {} things", longest_chain_of_bases));
        chain.push_back(base);
    }
    return layers;
}

// A file that says nothing else is a mistake if there is nothing to remove. One with more keys is only switched off.
bool is_removed(const std::string& name, const LayersByName& things) {
    const std::vector<Layer>& own = things.at(name);
    const config::TomlValue& top = parsed_table(own.front());
    if (!removes(top)) return false;
    if (own.size() == 1 && top.keys().size() == 1)
        top[remove_key].fail(fmt::format("finds no \"{}\" to remove{}", name, suggest_other(things, name, name)));
    return true;
}

}  // namespace

LayersByFolder load_layers(const AssetFolders& folders) {
    LayersByFolder layers{{top_folder, load_files(folders.files(top_folder))}};
    for (const Subfolder& subfolder : subfolders) {
        if (subfolder.extension == ".toml") layers[subfolder.name] = load_files(folders.files(subfolder.name));
    }
    return layers;
}

std::vector<Definition> define_each(const LayersByName& things, Report& report) {
    std::vector<Definition> definitions;
    for (const auto& thing : things) {
        const std::string& name = thing.first;
        try {
            if (!is_removed(name, things)) definitions.push_back({name, layers_of(name, things)});
        } catch (const BadInput& error) {
            report.add_error(error.what());
            definitions.push_back({name, {}});
        }
    }
    return definitions;
}

bool is_table(const config::TomlValue& value) {
    try {
        std::ignore = value.keys();
        return true;
    } catch (const BadInput&) {
        return false;
    }
}

bool removes(const config::TomlValue& table) {
    const std::optional<config::TomlValue> value = table.find(remove_key);
    return value && value->boolean();
}

std::string base_of(const config::TomlValue& table) {
    const std::optional<config::TomlValue> value = table.find(based_on_key);
    return value ? folded(value->text()) : "";
}

}  // namespace farplane::bake
