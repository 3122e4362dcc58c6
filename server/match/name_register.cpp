#include "server/match/name_register.hpp"

#include "shared/sight/roster.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {

std::string NameRegister::take(std::string_view wanted) {
    std::string base = clean_text(wanted, max_name_bytes);
    if (folded(base).find_first_not_of(' ') == std::string::npos) base = "Pilot";

    // A thousand who share one name must not each try a thousand numbers.
    constexpr std::size_t last_small_number = 9;
    std::string name = base;
    for (std::size_t number = 2; !taken_.insert(folded(name)).second; ++number) {
        const std::size_t shown = number <= last_small_number ? number : taken_.size() + number - last_small_number;
        const std::string suffix = " (" + std::to_string(shown) + ")";
        name = clean_text(base, max_name_bytes - suffix.size()) + suffix;
    }
    return name;
}

void NameRegister::release(std::string_view name) { taken_.erase(folded(name)); }

}  // namespace farplane
