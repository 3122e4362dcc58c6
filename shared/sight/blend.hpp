#pragma once

#include <vector>

#include "shared/sight/contact.hpp"

namespace farplane::sight {

// Moves each contact a share of the way to where the other list has it, if that has it in the same life. Both lists are
// by ascending id.
inline void blend_toward(std::vector<Contact>& contacts, const std::vector<Contact>& others, Fixed share) {
    auto to = others.begin();
    for (Contact& contact : contacts) {
        while (to != others.end() && to->id < contact.id) ++to;
        if (to == others.end() || to->id != contact.id || to->life != contact.life) continue;
        contact.pose = {lerp(contact.pose.position, to->pose.position, share),
                        nlerp(contact.pose.orientation, to->pose.orientation, share)};
        contact.velocity = lerp(contact.velocity, to->velocity, share);
    }
}

}  // namespace farplane::sight
