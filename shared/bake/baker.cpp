#include "shared/bake/baker.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

#include "shared/bake/review.hpp"
#include "shared/bake/rule_sets.hpp"
#include "shared/bake/toml_source.hpp"
#include "shared/content/pack_writer.hpp"
#include "shared/content/schema.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"

namespace farplane::bake {
namespace {

constexpr std::size_t max_script_bytes = std::size_t{256} << 10;

// Only the schema knows which keys a thing needs. So each layer is put through it alone, as if it were a thing.
void mark_complete_layers(LayersByFolder& layers) {
    Definitions alone{{top_folder, {}}};
    for (const Subfolder& subfolder : subfolders) alone[subfolder.name] = {};
    std::map<std::string_view, std::vector<Layer*>> originals;
    for (auto& [folder, things] : layers) {
        for (auto& [name, own] : things) {
            for (Layer& layer : own) {
                if (folder == rule_set_folder || !layer.table || layer.origin == Layer::Origin::built_in) continue;
                alone[folder].push_back({name, {layer}});
                originals[folder].push_back(&layer);
            }
        }
    }

    Report unused;
    TomlSource source(alone, nullptr, unused);
    std::ignore = content::read_content(source);
    for (const auto& [folder, marked] : originals) {
        for (std::size_t i = 0; i < marked.size(); ++i) marked[i]->is_complete = !source.lacked_keys(alone[folder][i]);
    }
}

std::vector<sim::Script> read_scripts(const AssetFolders::Files& files, Report& report) {
    std::vector<sim::Script> scripts;
    for (const auto& [name, versions] : files) {
        const std::filesystem::path& file = versions.front().path;
        try {
            scripts.push_back({name, read_file(file, max_script_bytes)});
        } catch (const BadInput& error) {
            report.add_error(error.what());
        }
    }
    return scripts;
}

// Makes packs from one reading of the folders.
class Baker {
public:
    Baker(std::span<const std::filesystem::path> mods, Report& report)
        : report_(report),
          folders_(assets_folder(), mods, report),
          layers_(load_layers(folders_)),
          meshes_(folders_),
          scripts_(read_scripts(folders_.files(script_files.name), report)) {
        mark_complete_layers(layers_);
    }

    [[nodiscard]] std::shared_ptr<const content::ContentPack> standard_pack() { return pack_with({}, report_); }

    [[nodiscard]] content::Library library() {
        content::Library library{.pack = standard_pack()};
        list_changes(folders_, layers_, report_);
        if (library.pack) warn_of_hit_spheres(library.content(), report_);
        if (library.pack) warn_of_unused_scripts(folders_, library.content(), report_);
        for (RuleSetLayers& rule_set : read_rule_sets(layers_.at(rule_set_folder), report_)) {
            if (library.pack || !rule_set.is_built_in) add_rule_set(rule_set, library);
        }
        return library;
    }

private:
    // Null if the report has any error.
    std::shared_ptr<const content::ContentPack> pack_with(const LayersByFolder& changes, Report& report) {
        const Definitions definitions = define_content(layers_, changes, report);
        TomlSource source(definitions, &meshes_, report);
        std::optional<std::vector<std::byte>> bytes = content::write_pack(source);
        if (!bytes) report.add_error("the content is larger than 4 MiB: use fewer or simpler meshes");
        if (!report.errors.empty()) return nullptr;

        // The server too plays by what the bytes say, so that its rounding is its clients'.
        return std::make_shared<const content::ContentPack>(content::open_content(std::move(*bytes), scripts_));
    }

    void add_rule_set(RuleSetLayers& rule_set, content::Library& library) {
        mark_complete_layers(rule_set.layers);
        Report own;
        std::shared_ptr<const content::ContentPack> pack = pack_with(rule_set.layers, own);
        if (pack && library.pack && sim::names_of(pack->content->arenas) != sim::names_of(library.content().arenas))
            own.add_error(rule_set.place + ": a rule set may change arenas, but not add, remove or reorder them");

        if (own.errors.empty()) {
            warn_of_hit_spheres(*pack->content, report_);
            library.rule_sets.push_back({rule_set.name, rule_set.title, rule_set.description, std::move(pack)});
        } else if (rule_set.is_built_in) {
            // A mod need not know of it, and may have removed what it builds on.
            report_.add_warning(fmt::format("the rule set {} is left out, as it does not fit the mods: {}",
                                            rule_set.name, own.errors.front()));
        } else {
            for (std::string& line : own.errors) report_.add_error(std::move(line));
        }
    }

    Report& report_;
    AssetFolders folders_;
    LayersByFolder layers_;
    LoadedMeshes meshes_;
    std::vector<sim::Script> scripts_;
};

}  // namespace

content::Library bake_library(std::span<const std::filesystem::path> mods, Report& report) {
    return Baker(mods, report).library();
}

content::ContentPack bake_content(std::span<const std::filesystem::path> mods) {
    Report report;
    const std::shared_ptr<const content::ContentPack> pack = Baker(mods, report).standard_pack();
    report.throw_if_failed();
    return *pack;
}

}  // namespace farplane::bake
