#include "shared/sim/wings/wing_name.hpp"

#include <array>
#include <string_view>

namespace farplane::sim {

std::string wing_name(WingId wing) {
    constexpr std::array<std::string_view, 24> letters{
        "Alpha", "Beta", "Gamma",   "Delta", "Epsilon", "Zeta",  "Eta", "Theta",   "Iota", "Kappa", "Lambda", "Mu",
        "Nu",    "Xi",   "Omicron", "Pi",    "Rho",     "Sigma", "Tau", "Upsilon", "Phi",  "Chi",   "Psi",    "Omega"};
    if (wing == WingId::none) return {};
    const std::size_t place_in_team = index_of(wing) / 2;
    const std::size_t lap = place_in_team / letters.size();
    const std::string letter(letters[place_in_team % letters.size()]);
    return lap == 0 ? letter : letter + " " + std::to_string(lap + 1);
}

}  // namespace farplane::sim
