#pragma once

#include "shared/bake/layers.hpp"
#include "shared/sim/data/content.hpp"

// What a modder is told about files that are valid.

namespace farplane::bake {

// One line for each file of a mod: whether it adds, changes, replaces or removes its thing.
void list_changes(const AssetFolders& folders, const LayersByFolder& layers, Report& report);

// Of whatever would be hit where it is not seen, or missed where it is.
void warn_of_hit_spheres(const sim::Content& content, Report& report);

// Of a mod's script that no mode names and no other script mentions, as when its mode's file was forgotten.
void warn_of_unused_scripts(const AssetFolders& folders, const sim::Content& content, Report& report);

}  // namespace farplane::bake
