#pragma once

#include "shared/protocol/slice.hpp"

namespace farplane {

// Writes a list as a server does, against lists that the receiver holds, whose contacts it is given.
inline void write_list_of(BitWriter& bits, protocol::Tier tier, const protocol::ContactList& contacts,
                          const protocol::ContactList& baseline = {}, Ticks age = {},
                          const protocol::ContactList& earlier = {}) {
    const protocol::IdList members = protocol::ids_of(contacts);
    const protocol::IdList old_ids = protocol::ids_of(baseline);
    const protocol::IdList earlier_ids = protocol::ids_of(earlier);
    const protocol::ListBaseline against{old_ids.ids(), age, earlier_ids.ids()};
    if (!protocol::write_list_header(bits, members, against)) return;

    protocol::DeltaBases bases;
    protocol::write_members(bits, tier, members, against, {}, bases);
    for (std::size_t i = 0; const protocol::WireContact& contact : contacts) {
        const protocol::DeltaBasis basis = bases[i++];
        protocol::write_delta(bits, contact, tier,
                              {protocol::find_in(baseline, contact.id), basis.age,
                               basis.has_earlier ? protocol::find_in(earlier, contact.id) : nullptr});
    }
}

}  // namespace farplane
