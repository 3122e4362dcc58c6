#include "client/render/pipeline/strip.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace farplane::render {
namespace {

// Side 0 of a triangle runs from its corner 0 to its corner 1, and so on round.
struct Side {
    std::uint32_t triangle = 0;
    std::uint32_t number = 0;

    [[nodiscard]] Side next() const { return {triangle, (number + 1) % 3}; }
    [[nodiscard]] Side previous() const { return {triangle, (number + 2) % 3}; }
};

// Walks from triangle to neighbouring triangle for as long as it can, and then jumps to the first that is left.
class StripBuilder {
public:
    explicit StripBuilder(std::span<const IndexedTriangle> triangles)
        : triangles_(triangles), twins_(triangles.size()), used_(triangles.size()) {
        find_twins();
    }

    std::vector<StripVertex> build() {
        for (std::uint32_t triangle = 0; triangle < triangles_.size(); ++triangle) {
            if (!used_[triangle]) walk(best_start(triangle));
        }
        return std::move(strip_);
    }

private:
    [[nodiscard]] std::uint32_t start_of(Side side) const { return triangles_[side.triangle].corners[side.number]; }
    [[nodiscard]] std::uint32_t end_of(Side side) const { return start_of(side.next()); }

    // A side's twin is a neighbour's side that runs between the same vertices the other way.
    void find_twins() {
        struct Edge {
            std::uint64_t ends;
            Side side;
        };
        const auto ends = [](std::uint64_t from, std::uint64_t to) { return from << 32 | to; };
        std::vector<Edge> edges;
        edges.reserve(3 * triangles_.size());
        for (std::uint32_t i = 0; i < 3 * triangles_.size(); ++i) {
            const Side side{i / 3, i % 3};
            edges.push_back({ends(start_of(side), end_of(side)), side});
        }
        std::ranges::stable_sort(edges, {}, &Edge::ends);
        for (const Edge& edge : edges) {
            const std::uint64_t backward = ends(end_of(edge.side), start_of(edge.side));
            const auto twin = std::ranges::lower_bound(edges, backward, {}, &Edge::ends);
            if (twin != edges.end() && twin->ends == backward)
                twins_[edge.side.triangle][edge.side.number] = twin->side;
        }
    }

    [[nodiscard]] std::optional<Side> unused_twin(Side side) const {
        const std::optional<Side> twin = twins_[side.triangle][side.number];
        return twin && !used_[twin->triangle] ? twin : std::nullopt;
    }

    [[nodiscard]] bool leads_to_partner(Side side) const {
        const std::optional<Side> twin = unused_twin(side);
        return twin && twin->triangle == triangles_[side.triangle].partner;
    }

    // Tries each side as the way in, and keeps the one that takes the fewest vertices for each triangle.
    Side best_start(std::uint32_t triangle) {
        const std::size_t length = strip_.size();
        Side best{triangle, 0};
        std::size_t best_triangles = 0;
        std::size_t best_vertices = 1;
        for (std::uint32_t number = 0; number < 3; ++number) {
            if (leads_to_partner({triangle, number})) continue;
            const std::size_t triangles = walk({triangle, number}, trial_length);
            const std::size_t vertices = strip_.size() - length;
            if (triangles * best_vertices > best_triangles * vertices) {
                best = {triangle, number};
                best_triangles = triangles;
                best_vertices = vertices;
            }
            for (const StripVertex& tried : std::span(strip_).subspan(length)) {
                if (tried.triangle != IndexedTriangle::none) used_[tried.triangle] = false;
            }
            strip_.resize(length);
        }
        return best;
    }

    // Adds a run of neighbours, and counts them. Each triangle is entered by the side between the last two vertices.
    std::size_t walk(Side entry, std::size_t most = std::numeric_limits<std::size_t>::max()) {
        const bool starts_odd = strip_.size() % 2 != 0;
        strip_.push_back({starts_odd ? end_of(entry) : start_of(entry)});
        strip_.push_back({starts_odd ? start_of(entry) : end_of(entry)});
        for (std::size_t count = 1;; ++count) {
            used_[entry.triangle] = true;
            const bool odd = strip_.size() % 2 != 0;
            const Side straight_on = odd ? entry.previous() : entry.next();
            const Side aside = odd ? entry.next() : entry.previous();
            const bool turns = leads_to_partner(aside) || !unused_twin(straight_on);
            const std::optional<Side> onward = unused_twin(turns ? aside : straight_on);

            // Repeating the last vertex but one swaps the two, so that the strip leaves by the other side.
            if (turns && onward) strip_.push_back({strip_[strip_.size() - 2].vertex});
            strip_[strip_.size() - 2].triangle = entry.triangle;
            strip_.push_back({start_of(entry.previous())});
            if (!onward || count == most) return count;
            entry = *onward;
        }
    }

    static constexpr std::size_t trial_length = 64;

    std::span<const IndexedTriangle> triangles_;
    std::vector<std::array<std::optional<Side>, 3>> twins_;
    std::vector<bool> used_;
    std::vector<StripVertex> strip_;
};

}  // namespace

std::vector<StripVertex> make_strip(std::span<const IndexedTriangle> triangles) {
    return StripBuilder(triangles).build();
}

}  // namespace farplane::render
