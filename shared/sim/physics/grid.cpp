#include "shared/sim/physics/grid.hpp"

#include <bit>
#include <ranges>

namespace farplane::sim {
namespace {

// At least this many, so that few boxes share a list only because the cells repeat.
constexpr std::size_t cells_per_box = 2;
constexpr int fewest_cell_count_bits = 6;

// A grid of fewer boxes is one slab.
constexpr std::size_t boxes_worth_slabs = 2000;
constexpr int large_slab_bits = 3;

}  // namespace

void Grid::build(std::span<const GridBox> boxes, const TaskRunner& tasks) {
    cell_count_bits_ = std::max(static_cast<int>(std::bit_width(boxes.size() * cells_per_box)), fewest_cell_count_bits);
    int shift = 0;
    for (const std::size_t axis : {2U, 1U, 0U}) {
        const int bits = (cell_count_bits_ + static_cast<int>(axis)) / 3;
        axes_[axis] = {(1U << bits) - 1, shift};
        shift += bits;
    }
    slab_bits_ = boxes.size() < boxes_worth_slabs ? 0 : large_slab_bits;
    slabs_.resize(std::size_t{1} << slab_bits_);
    tasks.run(slabs_.size(), [&](std::size_t slab) { build_slab(boxes, static_cast<std::uint32_t>(slab)); });
}

// A counting sort of every box's place in each of its cells.
void Grid::build_slab(std::span<const GridBox> boxes, std::uint32_t number) {
    const std::uint32_t slab_mask = (1U << slab_bits_) - 1;
    const auto first_layer = [&](const CellSpan& zs) { return zs.first + ((number - zs.first) & slab_mask); };

    // Without a branch, which could not be predicted.
    std::vector<std::uint32_t> touching(boxes.size());
    std::size_t touching_count = 0;
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        const CellSpan zs = span_of(boxes[index], 2);
        touching[touching_count] = index;
        touching_count += first_layer(zs) <= zs.last ? 1U : 0U;
    }
    touching.resize(touching_count);

    struct Listing {
        std::uint32_t list;
        std::uint32_t box;
    };
    std::vector<Listing> listings;
    listings.reserve(cells_per_box * touching.size());
    Slab& slab = slabs_[number];
    slab.starts.assign((std::size_t{1} << (cell_count_bits_ - slab_bits_)) + 1, 0);
    slab.shared_cells.clear();
    for (const std::uint32_t index : touching) {
        const CellSpan zs = span_of(boxes[index], 2);
        for (std::uint32_t z = first_layer(zs); z <= zs.last; z += slab_mask + 1) {
            for_each_cell_of_layer(boxes[index], z, [&](std::uint32_t cell) {
                listings.push_back({cell >> slab_bits_, index});
                if (++slab.starts[cell >> slab_bits_] == 2) slab.shared_cells.push_back(cell);
            });
        }
    }

    // Each count becomes its list's end, and filling the list from the back brings that down to its start.
    std::uint32_t total = 0;
    for (std::uint32_t& count : slab.starts) count = total += count;
    slab.listed.resize(total);
    for (const auto& listing : listings | std::views::reverse)
        slab.listed[--slab.starts[listing.list]] = boxes[listing.box];
}

}  // namespace farplane::sim
