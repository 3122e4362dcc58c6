#include "tests/shared/bake/model_files.hpp"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <cmath>
#include <numbers>

#include "shared/system/error.hpp"

namespace farplane::bake {

std::string png(int width, const std::vector<Rgba>& pixels) {
    std::string file;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
    };
    stbi_write_png_to_func(append, &file, width, static_cast<int>(pixels.size()) / width, 4, pixels.data(), 0);
    return file;
}

std::string four_colours_png() {
    return png(2, {{200, 30, 30, 255}, {40, 200, 70, 255}, {40, 80, 220, 255}, {230, 200, 30, 255}});
}

std::string obj_cube(double x, double y, double z, double side) {
    std::string text;
    for (int corner = 0; corner < 8; ++corner) {
        const auto along = [&](int bit) { return (corner & bit) != 0 ? side / 2 : -side / 2; };
        text += fmt::format("v {} {} {}\n", x + along(4), y + along(2), z + along(1));
    }
    return text + "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 -5\n";
}

std::string obj_ball(int rings, int rings_kept, bool faces_inward) {
    const int segments = 2 * rings;
    std::string text;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int segment = 0; segment < segments; ++segment) {
            const double latitude = std::numbers::pi * ring / rings;
            const double longitude = std::numbers::pi * segment / rings;
            text += fmt::format("v {} {} {}\n", 10 * std::sin(latitude) * std::cos(longitude), -10 * std::cos(latitude),
                                10 * std::sin(latitude) * std::sin(longitude));
        }
    }
    for (int ring = 0; ring < rings_kept; ++ring) {
        text += ring * 2 < rings ? "usemtl south\n" : "usemtl north\n";
        for (int segment = 0; segment < segments; ++segment) {
            int first = ring * segments + segment + 1;
            int second = ring * segments + (segment + 1) % segments + 1;
            if (faces_inward) std::swap(first, second);
            text += fmt::format("f {} {} {} {}\n", first, first + segments, second + segments, second);
        }
    }
    return text;
}

double volume(const mesh::MeshData& mesh) {
    double sum = 0;
    for (const mesh::Face& face : mesh.faces) {
        const auto corner = [&](std::size_t i) { return mesh.vertices[face.corners[i]]; };
        for (std::size_t i = 2; i < face.corner_count; ++i)
            sum += dot(cross(corner(i - 1), corner(i)), corner(0)).to_double() / 6;
    }
    return sum;
}

std::vector<mesh::Ramp> ramps_of(const mesh::MeshData& mesh) {
    std::vector<mesh::Ramp> ramps;
    ramps.reserve(mesh.faces.size());
    for (const mesh::Face& face : mesh.faces) ramps.push_back(face.ramp);
    return ramps;
}

mesh::MeshData ModelFiles::load(const std::string& name, const std::string& contents, const MeshFit& fit) {
    const LoadedMesh loaded = load_all(name, contents, fit);
    EXPECT_THAT(loaded.warnings, testing::IsEmpty());
    return loaded.mesh;
}

void ModelFiles::expect_refusal(const std::string& name, const std::string& contents, const std::string& cause,
                                const MeshFit& fit) {
    try {
        load_all(name, contents, fit);
        ADD_FAILURE() << name << " loaded, despite: " << cause;
    } catch (const BadInput& error) {
        EXPECT_THAT(error.what(), testing::AllOf(testing::HasSubstr(name), testing::HasSubstr(cause)));
    }
}

}  // namespace farplane::bake
