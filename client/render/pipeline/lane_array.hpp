#pragma once

#include <new>
#include <vector>

#include "client/render/pipeline/wide_math.hpp"

namespace farplane::render {

template <typename T>
struct VectorAlignedAllocator {
    using value_type = T;
    static constexpr std::align_val_t alignment{max_lanes * sizeof(std::int32_t)};

    VectorAlignedAllocator() = default;
    template <typename Other>
    explicit VectorAlignedAllocator(const VectorAlignedAllocator<Other>& /*other*/) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new(count * sizeof(T), alignment));
    }
    void deallocate(T* items, std::size_t /*count*/) { ::operator delete(items, alignment); }

    friend bool operator==(VectorAlignedAllocator, VectorAlignedAllocator) = default;
};

// An array that kernels read and write in whole vectors, none of which then straddles two cache lines.
template <typename T>
using LaneArray = std::vector<T, VectorAlignedAllocator<T>>;

}  // namespace farplane::render
