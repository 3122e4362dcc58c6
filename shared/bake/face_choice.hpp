#pragma once

#include <string>
#include <variant>
#include <vector>

#include "shared/mesh/ramp.hpp"

namespace farplane::bake {

// Picks out some of a model's faces: those of the material with that name, or those of about that colour.
using FaceChoice = std::variant<std::string, mesh::Rgb>;

// The faces that get each finish, besides those whose materials ask for it.
struct ChosenFinishes {
    std::vector<FaceChoice> team;
    std::vector<FaceChoice> glow;
    bool may_match_nothing = false;  // A distant mesh may well lack a stripe.

    friend bool operator==(const ChosenFinishes&, const ChosenFinishes&) = default;
};

// What a modder could choose from.
struct FaceChoices {
    std::vector<std::string> materials;
    std::vector<mesh::Rgb> colours;
};

}  // namespace farplane::bake
