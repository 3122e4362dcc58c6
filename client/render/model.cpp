#include "client/render/model.hpp"

#include "client/render/pipeline/packed_mesh.hpp"

namespace farplane::render {

Model::Model(const mesh::Mesh& mesh) : bounds_(mesh.bounds()) { add_simpler(mesh, std::numeric_limits<int>::max()); }

void Model::add_simpler(const mesh::Mesh& mesh, int below_radius) {
    levels_.push_back({std::make_shared<const PackedMesh>(mesh), below_radius});
}

const PackedMesh& Model::detail_for(int radius_in_pixels) const {
    std::size_t level = 0;
    while (level + 1 < levels_.size() && radius_in_pixels < levels_[level + 1].below_radius) ++level;
    return *levels_[level].mesh;
}

}  // namespace farplane::render
