#pragma once

#include <map>
#include <string>

#include "shared/sim/data/content.hpp"
#include "shared/sim/loadout.hpp"

namespace farplane::ui {

// A loadout by the names of its parts, which mean the same on any server. An empty name is the class's standard.
struct SavedLoadout {
    std::string gun;
    std::string second_gun;
    std::string ordnance;
    std::string utility;

    friend bool operator==(const SavedLoadout&, const SavedLoadout&) = default;
};

// By the name of the class.
using SavedLoadouts = std::map<std::string, SavedLoadout>;

// A part that this content's class does not offer gives way to a standard one.
[[nodiscard]] sim::Loadout loadout_for(const SavedLoadouts& saved, const sim::Content& content, ClassId ship_class);

}  // namespace farplane::ui
