#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/bake/asset_folders.hpp"
#include "shared/config/toml_value.hpp"

// Several files can have a say in one thing, such as a ship: the built-in one, each mod's, a rule set's, and those of
// the thing that it is based on. Each is a layer, and a key's value comes from the topmost layer that gives it.

namespace farplane::bake {

inline constexpr std::string_view based_on_key = "based_on";
inline constexpr std::string_view remove_key = "remove";

struct Layer {
    // A wildcard is a rule set's table for every thing of a folder, such as [ships."*"].
    enum class Origin : std::uint8_t { built_in, mod, rule_set, wildcard };

    Origin origin{};
    std::optional<config::TomlValue> table;  // none if the file could not be parsed
    std::string problem;                     // why not
    bool is_complete = false;                // it has every key that is required, and so hides the layers below
};

// Each thing's own layers, the topmost first, by its name.
using LayersByName = std::map<std::string, std::vector<Layer>>;

// By the name of a subfolder, or `top_folder`.
using LayersByFolder = std::map<std::string_view, LayersByName>;

// The layers from which one thing is read, the topmost first. There are none if an error has been reported instead.
struct Definition {
    std::string name;
    std::vector<Layer> layers;
};

using Definitions = std::map<std::string_view, std::vector<Definition>>;

// Parses every data file. One that cannot be parsed is an error only once a definition needs it.
[[nodiscard]] LayersByFolder load_layers(const AssetFolders& folders);

// Follows `based_on`, and leaves out the things that are removed. They come in the order of their names.
[[nodiscard]] std::vector<Definition> define_each(const LayersByName& things, Report& report);

[[nodiscard]] bool is_table(const config::TomlValue& value);

// These are false and empty where the key is absent, and throw BadInput where it is of the wrong type.
[[nodiscard]] bool removes(const config::TomlValue& table);
[[nodiscard]] std::string base_of(const config::TomlValue& table);

}  // namespace farplane::bake
