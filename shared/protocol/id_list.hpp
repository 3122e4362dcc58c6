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
    static constexpr std::size_t capacity = 47;
    static constexpr std::size_t kept_room = 6;

    void truncate(std::size_t size) { size_ = std::min(size_, static_cast<std::uint16_t>(size)); }

    // By ascending id. It keeps some room for `insert`.
    void assign(std::span<const EntityId> ids) {
        size_ = static_cast<std::uint16_t>(std::min(ids.size(), capacity - kept_room));
        std::copy_n(ids.begin(), size_, ids_.begin());
    }

    // For the few that must not be left out. Does nothing if it is there already.
    void insert(EntityId id) {
        const std::size_t place = count_below(id);
        if (size_ == capacity || (place < size_ && ids_[place] == id)) return;
        std::copy_backward(ids_.begin() + place, ids_.begin() + size_, ids_.begin() + size_ + 1);
        ids_[place] = id;
        ++size_;
    }

    [[nodiscard]] std::optional<std::size_t> place_of(EntityId id) const {
        const std::size_t place = count_below(id);
        return place < size_ && ids_[place] == id ? std::optional(place) : std::nullopt;
    }

    [[nodiscard]] std::span<const EntityId> ids() const { return {ids_.data(), size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    // A binary search would mispredict most of its branches, and this has none.
    [[nodiscard]] std::size_t count_below(EntityId id) const {
        std::size_t count = 0;
        for (const EntityId member : ids()) count += member < id ? 1 : 0;
        return count;
    }

    std::uint16_t size_ = 0;
    std::array<EntityId, capacity> ids_{};
};

}  // namespace farplane::protocol
