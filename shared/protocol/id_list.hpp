#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "shared/sim/ids.hpp"

namespace farplane::protocol {

// The members of one list of updates, by ascending id. What does not fit is left out.
class IdList {
public:
    static constexpr std::size_t capacity = 46;
    static constexpr std::size_t kept_room = 6;

    void clear() { size_ = 0; }
    void truncate(std::size_t size) { size_ = std::min(size_, static_cast<std::uint16_t>(size)); }

    // For an id above all the others. It has no branch, since which ids pass cannot be predicted.
    void append_if(EntityId id, bool passes) {
        ids_[size_] = id;
        size_ = static_cast<std::uint16_t>(size_ + (passes & (size_ < capacity - kept_room)));
    }

    // For the few that must not be left out: `append_if` keeps room for them. Does nothing if it is there already.
    void insert(EntityId id) {
        const auto end = ids_.begin() + size_;
        const auto place = std::lower_bound(ids_.begin(), end, id);
        if (size_ == capacity || (place != end && *place == id)) return;
        std::copy_backward(place, end, end + 1);
        *place = id;
        ++size_;
    }

    [[nodiscard]] std::optional<std::size_t> place_of(EntityId id) const {
        const auto found = std::ranges::find(ids(), id);
        return found != ids().end() ? std::optional(static_cast<std::size_t>(found - ids().begin())) : std::nullopt;
    }

    [[nodiscard]] std::span<const EntityId> ids() const { return {ids_.data(), size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::uint16_t size_ = 0;
    std::array<EntityId, capacity + 1> ids_{};  // with a spare, for append_if to write to
};

}  // namespace farplane::protocol
