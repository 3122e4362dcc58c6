#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "shared/bake/mesh_file.hpp"
#include "shared/content/mesh_coding.hpp"
#include "shared/math/random.hpp"
#include "shared/system/folders.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/error_text.hpp"

namespace farplane::content {
namespace {

using testing::HasSubstr;

TEST(Pack, IsRefusedWhenCutShortOrRunOnOrOfAnotherVersion) {
    const std::vector<std::byte>& whole = built_in_pack().bytes;
    const auto error_of = [](const std::vector<std::byte>& bytes) {
        return error_text([&] { std::ignore = open_content(bytes); });
    };
    for (std::size_t size = 0; size < whole.size(); size += 1 + size / 8) {
        ASSERT_NE(error_of({whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size)}), "no error") << size;
    }
    std::vector<std::byte> bytes = whole;
    bytes.emplace_back();
    EXPECT_THAT(error_of(bytes), HasSubstr("damaged"));
    bytes[4] = std::byte{99};
    EXPECT_THAT(error_of(bytes), HasSubstr("version 99"));
}

TEST(Pack, WithAFlippedBitIsRefusedOrStillMakesARound) {
    Random random(1);
    int refused = 0;
    for (int trial = 0; trial < 80; ++trial) {
        std::vector<std::byte> bytes = built_in_pack().bytes;
        // The arenas, the objects and the tuning, at the end, have most of the numbers.
        const auto size = static_cast<std::uint32_t>(bytes.size());
        bytes[size - 1 - random.below(trial % 2 == 0 ? size : size / 5)] ^= std::byte{1} << random.below(8);
        try {
            EXPECT_EQ(sim::make_rules(open_content(bytes).content, {.mode = built_in_mode::assault})
                          .terrain.structures()
                          .front()
                          .team,
                      Team::red);
        } catch (const BadInput&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 10);
}

TEST(MeshCoding, KeepsEveryFaceToASixtyFourthOfAUnit) {
    mesh::MeshData mesh = bake::load_mesh_file(assets_folder() / "meshes/capital.obj").mesh;
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) mesh.faces[i].tone = i % mesh::shades_per_ramp;
    std::vector<std::byte> buffer(1 << 20);
    BitWriter writer(buffer);
    write_mesh(writer, mesh);
    const auto read = [&](const MeshLimits& limits) {
        BitReader reader(writer.written());
        return read_mesh(reader, limits);
    };
    EXPECT_FALSE(read({1000_fx, 20'000}));
    EXPECT_FALSE(read({3000_fx, 100}));

    const mesh::MeshData copy = read({3000_fx, 20'000}).value();
    ASSERT_EQ(copy.faces.size(), mesh.faces.size());
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        const mesh::Face& a = mesh.faces[i];
        const mesh::Face& b = copy.faces[i];
        ASSERT_EQ(std::tie(a.corner_count, a.ramp, a.finish, a.tone),
                  std::tie(b.corner_count, b.ramp, b.finish, b.tone));
        for (std::size_t corner = 0; corner < a.corner_count; ++corner) {
            const Vec3 error = mesh.vertices[a.corners[corner]] - copy.vertices[b.corners[corner]];
            ASSERT_LE(std::max({abs(error.x), abs(error.y), abs(error.z)}), 1_fx / 64);
        }
    }
}

}  // namespace
}  // namespace farplane::content
