#include "client/render/model.hpp"

#include "client/render/pipeline/packed_mesh.hpp"

namespace farplane::render {

Model::Model(const mesh::Mesh& mesh) : bounds_(mesh.bounds()) { add_simpler(mesh, std::numeric_limits<int>::max()); }

void Model::add_simpler(const mesh::Mesh& mesh, int below_radius, Transition transition) {
    levels_.push_back({std::make_shared<const PackedMesh>(mesh), below_radius, transition});
}

Model::Meshes Model::meshes_for(Fixed radius_in_pixels) const {
    std::size_t level = 0;
    while (level + 1 < levels_.size() && radius_in_pixels.floor() < levels_[level + 1].below_radius) ++level;
    const PackedMesh* const finer = levels_[level].mesh.get();
    if (level + 1 == levels_.size() || levels_[level + 1].transition == Transition::cut) return {finer};

    // The dissolve has two halves, each an eighth of the radius at which it begins.
    const Level& simpler = levels_[level + 1];
    const Fixed begins = Fixed::from_int(simpler.below_radius);
    const Fixed halves = (radius_in_pixels - begins) / (begins / 8);
    if (halves < 1_fx) return {simpler.mesh.get(), finer, halves};
    if (halves < 2_fx) return {finer, simpler.mesh.get(), 2_fx - halves};
    return {finer};
}

}  // namespace farplane::render
