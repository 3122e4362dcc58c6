#include "server/match/seats/name_register.hpp"

#include <algorithm>

#include "shared/sight/roster.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/look_alike.hpp"

namespace farplane::match {
namespace {

// Past this, numbering jumps beyond the count of names in use, so that a thousand players who share one name do not
// each try a thousand numbers.
constexpr std::size_t last_small_number = 9;

std::string numbered(const std::string& name, std::size_t number) {
    const std::string suffix = " (" + std::to_string(number) + ")";
    return clean_text(name, sight::max_name_bytes - suffix.size()) + suffix;
}

}  // namespace

std::string NameRegister::take(std::string_view wanted, const std::optional<net::PublicKey>& key) {
    std::string base = clean_text(wanted, sight::max_name_bytes);
    if (skeletons_of(base).front().empty()) base = "Pilot";

    std::string name = base;
    for (std::size_t attempt = 2; !claim(name, key); ++attempt) {
        const std::size_t number = attempt <= last_small_number ? attempt : count_ + attempt - last_small_number;
        name = numbered(base, number);
    }
    return name;
}

void NameRegister::release(std::string_view name) {
    std::size_t erased = 0;
    for (const std::string& skeleton : skeletons_of(name)) erased += skeletons_.erase(skeleton);
    if (erased > 0) --count_;
}

bool NameRegister::claim(std::string_view name, const std::optional<net::PublicKey>& key) {
    const Skeletons skeletons = skeletons_of(name);
    const auto is_taken = [&](const std::string& skeleton) { return skeletons_.contains(skeleton); };
    if (std::ranges::any_of(skeletons, is_taken) || (rule_ && !rule_(skeletons, key))) return false;
    skeletons_.insert(skeletons.begin(), skeletons.end());
    ++count_;
    return true;
}

}  // namespace farplane::match
