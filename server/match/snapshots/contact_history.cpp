#include "server/match/snapshots/contact_history.hpp"

#include <algorithm>

#include "shared/system/thread_pool.hpp"

namespace farplane::match {

void ContactHistory::record(Tick tick, std::span<const sight::Contact> contacts, ThreadPool& pool) {
    std::size_t ships = newest().ships.size();
    std::size_t objects = newest().objects.size();
    const auto first_object = std::ranges::lower_bound(contacts, EntityId{sim::max_ships}, {}, &sight::Contact::id);
    if (first_object != contacts.begin()) ships = std::max(ships, index_of(first_object[-1].id) + 1);
    if (first_object != contacts.end()) objects = std::max(objects, index_of(contacts.back().id) + 1 - sim::max_ships);

    tick_ = tick;
    Frame& frame = frames_[tick.raw % frames_.size()];
    frame.ships.assign(ships, {.gone = true});
    frame.objects.assign(objects, {.gone = true});

    constexpr std::size_t contacts_per_task = 512;
    pool.run(static_cast<int>(contacts.size() / contacts_per_task + 1), [&](int task) {
        const std::span<const sight::Contact> rest =
            contacts.subspan(static_cast<std::size_t>(task) * contacts_per_task);
        for (const sight::Contact& contact : rest.first(std::min(rest.size(), contacts_per_task))) {
            const std::size_t id = index_of(contact.id);
            (id < sim::max_ships ? frame.ships[id] : frame.objects[id - sim::max_ships]) = protocol::quantise(contact);
        }
    });
}

}  // namespace farplane::match
