#include "shared/bake/review.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <algorithm>

#include "shared/system/error.hpp"

namespace farplane::bake {
namespace {

// With their tables, as in "armour.hull".
void list_keys(const config::TomlValue& table, const std::string& prefix, std::vector<std::string>& keys) {
    for (const std::string& key : table.keys()) {
        if (is_table(table[key])) {
            list_keys(table[key], prefix + key + ".", keys);
        } else if (key != based_on_key) {
            keys.push_back(prefix + key);
        }
    }
}

// `layer` is null for a mesh or a script.
std::string describe_change(const std::string& thing, const std::string& name, const Layer* layer, bool is_first) {
    if (layer == nullptr) return (is_first ? "added " : "replaced ") + thing;
    const config::TomlValue& table = *layer->table;
    if (removes(table)) return "removed " + thing;

    const std::string base = base_of(table);
    const std::string_view verb = is_first ? "added" : "replaced";
    if (!base.empty() && base != name) return fmt::format("{} {}, based on {}", verb, thing, base);
    if (is_first || (layer->is_complete && base.empty())) return fmt::format("{} {}", verb, thing);

    std::vector<std::string> keys;
    list_keys(table, "", keys);
    if (keys.empty()) return "changed nothing of " + thing;
    return fmt::format("changed {}: {}", thing, fmt::join(keys, ", "));
}

void list_changes_in(const Subfolder& subfolder, const AssetFolders& folders, const LayersByFolder& layers,
                     Report& report) {
    for (const auto& [name, versions] : folders.files(subfolder.name)) {
        const std::string thing = subfolder.holds.empty() ? name : fmt::format("{} {}", subfolder.holds, name);
        for (std::size_t i = versions.size(); i-- > 0;) {
            const Layer* const layer =
                layers.contains(subfolder.name) ? &layers.at(subfolder.name).at(name)[i] : nullptr;
            if (versions[i].is_built_in || (layer != nullptr && !layer->table)) continue;
            try {
                const std::string change = describe_change(thing, name, layer, i + 1 == versions.size());
                report.changes.push_back(fmt::format("{}: {}", versions[i].path.string(), change));
            } catch (const BadInput&) {
                continue;  // Defining the thing reports what is wrong with the file.
            }
        }
    }
}

void warn_of_hit_sphere(std::string_view thing, Fixed radius, const mesh::Mesh& mesh, Report& report) {
    constexpr Fixed widest_ratio = 2.5_fx;
    const Sphere& bounds = mesh.bounds();
    if (bounds.radius > radius * widest_ratio || radius > bounds.radius * widest_ratio) {
        report.add_warning(
            fmt::format("{}: its hit sphere has a radius of {}, and its mesh one of {}: change radius or mesh_length",
                        thing, radius.round(), bounds.radius.round()));
    } else if (!within(bounds.centre, {}, radius)) {
        report.add_warning(fmt::format("{}: its mesh is centred {} away, outside its hit sphere: give a mesh_length",
                                       thing, length(bounds.centre).round()));
    }
}

}  // namespace

void list_changes(const AssetFolders& folders, const LayersByFolder& layers, Report& report) {
    for (const Subfolder& subfolder : subfolders) list_changes_in(subfolder, folders, layers, report);
    list_changes_in(script_files, folders, layers, report);
    list_changes_in({.name = top_folder}, folders, layers, report);
}

void warn_of_unused_scripts(const AssetFolders& folders, const sim::Content& content, Report& report) {
    for (const auto& file : folders.files(script_files.name)) {
        const std::string& name = file.first;
        const auto runs_it = [&](const sim::Mode& mode) {
            return sim::is_named(name, std::string_view(mode.script).substr(0, mode.script.find('.')));
        };
        const auto mentions_it = [&](const sim::Script& other) {
            return other.name != name && other.source.find(name) != std::string::npos;
        };
        const AssetFile& used = file.second.front();
        if (used.is_built_in || std::ranges::any_of(content.modes, runs_it)) continue;
        if (std::ranges::any_of(content.scripts, mentions_it)) continue;
        report.add_warning(fmt::format(R"({0}: no mode runs it: add a {1}.toml beside it, with script = "{1}.lua")",
                                       used.path.string(), name));
    }
}

void warn_of_hit_spheres(const sim::Content& content, Report& report) {
    for (const sim::ShipClass& ship : content.classes) {
        warn_of_hit_sphere("ship " + ship.name, ship.radius, content[ship.shape].close, report);
    }
    const sim::ObjectClasses& objects = content.object_classes;
    for (const auto& [name, part] : {std::pair{"turret", objects.turret}, std::pair{"generator", objects.generator},
                                     std::pair{"core", objects.core}}) {
        warn_of_hit_sphere(name, part.radius, content[part.shape].close, report);
    }
}

}  // namespace farplane::bake
