#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/protocol/update_list.hpp"

namespace farplane::inline system {
class ThreadPool;
}  // namespace farplane::inline system

namespace farplane::match {

// The last second of every contact as the wire carries it, one frame for each tick that had snapshots. All clients'
// baselines are in here, so a client's own state needs only to say which ticks it has.
class ContactHistory {
public:
    // By id. Whatever is not there is gone.
    struct Frame {
        std::vector<protocol::WireContact> ships;
        std::vector<protocol::WireContact> objects;  // from sim::max_ships on

        [[nodiscard]] const protocol::WireContact& operator[](EntityId id) const {
            static constexpr protocol::WireContact gone{.gone = true};
            const bool is_ship = index_of(id) < sim::max_ships;
            const std::vector<protocol::WireContact>& list = is_ship ? ships : objects;
            const std::size_t index = is_ship ? index_of(id) : index_of(id) - sim::max_ships;
            return index < list.size() ? list[index] : gone;
        }
    };

    // Ticks only rise, and the contacts are by ascending id. A frame is never shorter than the one before.
    void record(Tick tick, std::span<const sight::Contact> contacts, ThreadPool& pool);

    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] const Frame& newest() const { return frame({}); }

    // There must have been a frame then, no more than protocol::max_baseline_age ago.
    [[nodiscard]] const Frame& frame(Ticks age) const { return frames_[(tick_ - age).raw % frames_.size()]; }

private:
    std::array<Frame, protocol::snapshots_remembered * protocol::snapshot_interval.count()> frames_;
    Tick tick_;
};

}  // namespace farplane::match
