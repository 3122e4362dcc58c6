#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "shared/bake/mesh_file.hpp"
#include "shared/system/files.hpp"
#include "tests/support/scratch_folder.hpp"

// What the tests of mesh files make their files with.

namespace farplane::bake {

[[nodiscard]] std::string raw(const auto& value) { return std::string(chars_of(std::as_bytes(std::span(&value, 1)))); }

using Rgba = std::array<std::uint8_t, 4>;

// Rows from the top.
[[nodiscard]] std::string png(int width, const std::vector<Rgba>& pixels);

// Red and green above, and blue and yellow below.
[[nodiscard]] std::string four_colours_png();

// A cube as lines of an OBJ file, with indices that count back. It faces outward unless the side is negative.
[[nodiscard]] std::string obj_cube(double x, double y, double z, double side);

// A ball of radius 10, or the lowest rings of one. Its northern half has the material `north`.
[[nodiscard]] std::string obj_ball(int rings, int rings_kept, bool faces_inward = false);

// Positive where the faces point outward.
[[nodiscard]] double volume(const mesh::MeshData& mesh);

[[nodiscard]] std::vector<mesh::Ramp> ramps_of(const mesh::MeshData& mesh);

class ModelFiles : public testing::Test {
protected:
    LoadedMesh load_all(const std::string& name, const std::string& contents, const MeshFit& fit = {}) {
        return load_mesh_file(folder.write(name, contents), fit);
    }

    // Expects no warning.
    mesh::MeshData load(const std::string& name, const std::string& contents, const MeshFit& fit = {});

    void expect_refusal(const std::string& name, const std::string& contents, const std::string& cause,
                        const MeshFit& fit = {});

    ScratchFolder folder;
};

}  // namespace farplane::bake
