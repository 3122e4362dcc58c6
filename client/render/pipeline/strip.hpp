#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace farplane::render {

struct IndexedTriangle {
    static constexpr std::uint32_t none = ~0U;

    std::array<std::uint32_t, 3> corners{};
    std::uint32_t partner = none;  // The other half of its quad.
};

// A triangle strip is a list of vertices in which each makes a triangle with the next two. A triangle at an odd place
// is wound the other way round.
struct StripVertex {
    std::uint32_t vertex = 0;
    std::uint32_t triangle =
        IndexedTriangle::none;  // The one that starts here. There is none where the strip turns or jumps.
};

// One strip that holds each of the triangles once. Where they share edges it has little more than one vertex for each.
// Partners that share an edge follow one another.
[[nodiscard]] std::vector<StripVertex> make_strip(std::span<const IndexedTriangle> triangles);

}  // namespace farplane::render
