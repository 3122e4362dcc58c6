#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "shared/content/mesh_coding.hpp"
#include "shared/content/mesh_file.hpp"
#include "shared/math/random.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane {
namespace {

using testing::HasSubstr;

constexpr std::string_view gun_file = R"(title = "Popgun"
kind = "gun"
speed = 1000
range = 1500.5
reload = 0.25
damage = 3
energy = 0.1
colour = "blue"
bolt_length = 10
bolt_width = 1
)";

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
    std::string text(original);
    return text.replace(text.find(from), from.size(), to);
}

struct Mod : testing::Test, ScratchFolder {
    [[nodiscard]] ContentPack bake() const { return bake_content(std::array{path()}); }
    [[nodiscard]] std::string error() const {
        return error_text([&] { std::ignore = bake(); });
    }

    // A built-in file with one change, as a mod.
    void edit(const std::string& name, std::string_view from, std::string_view to) const {
        write(name, replaced(read_file(assets_folder() / name, 1 << 20), from, to));
    }
};

TEST(BuiltIn, HasEveryClassAndArenaInOrderAndIsSmall) {
    const Content& content = *built_in_pack().content;
    EXPECT_THAT(names_of(content.classes), testing::ElementsAre("fighter", "interceptor", "bomber"));
    EXPECT_THAT(names_of(content.arenas), testing::ElementsAre("belt", "harbour", "thicket", "expanse"));
    EXPECT_EQ(find_arena(content, "Thicket"), ArenaId{2});
    EXPECT_EQ(find_arena(content, "thick"), std::nullopt);
    EXPECT_LT(built_in_pack().bytes.size(), 100'000U);
    EXPECT_EQ(bake_content().hash, built_in_pack().hash);
}

TEST_F(Mod, AddsAWeaponInUnitsAndSeconds) {
    write("weapons/popgun.toml", gun_file);
    const ContentPack pack = open_content(bake().bytes);
    const Weapon& gun = (*pack.content)[find_named<WeaponId>(pack.content->weapons, "popgun").value()];
    EXPECT_EQ(gun.title, "Popgun");
    EXPECT_EQ(gun.range, 1500.5_fx);
    EXPECT_EQ(gun.reload, Ticks(15));
    EXPECT_EQ(gun.ramp, Ramp::blue);
    EXPECT_EQ(pack.content->weapons.size(), built_in_pack().content->weapons.size() + 1);
    EXPECT_NE(pack.hash, built_in_pack().hash);
}

TEST_F(Mod, ReplacesAFileOrAMeshOfTheSameName) {
    write("weapons/laser.toml", gun_file);
    write("meshes/fighter.obj", "v 0 0 -30\nv -9 0 30\nv 9 0 30\nf 1 2 3\n");
    const ContentPack pack = bake();
    const Content& content = *pack.content;
    EXPECT_EQ(content[content.classes[0].gun].title, "Popgun");
    EXPECT_EQ(content[content.classes[0].shape].close.faces().size(), 1U);
}

TEST_F(Mod, IsTheSameAsWindowsOrAMacSavesIt) {
    write("weapons/popgun.toml", gun_file);
    const ScratchFolder other;
    std::string text = "\xEF\xBB\xBF";
    for (const char c : replaced(gun_file, "\"blue\"", "\"Blue\"")) text += c == '\n' ? "\r\n" : std::string(1, c);
    other.write("Weapons/PopGun.TOML", text);
    other.write("Weapons/._PopGun.TOML", "\x05\x16\x07");
    other.write("README.txt", "A mod.");
    EXPECT_EQ(bake_content(std::array{other.path()}).hash, bake().hash);
}

TEST_F(Mod, AWrongValueIsNamedWithItsFileAndLine) {
    const auto error_with = [&](std::string_view from, std::string_view to) {
        write("weapons/popgun.toml", replaced(gun_file, from, to));
        return error();
    };
    EXPECT_THAT(error_with("damage", "damge"),
                HasSubstr(R"(popgun.toml:6: unknown key "damge" (did you mean "damage"?))"));
    EXPECT_THAT(error_with("1000", "\"fast\""), HasSubstr(R"(popgun.toml:3: "speed" must be a number)"));
    EXPECT_THAT(error_with("1000", "40000"),
                HasSubstr(R"(popgun.toml:3: "speed" must be from 200 to 4000, not 40000)"));
    EXPECT_THAT(error_with("1000", "nan"), HasSubstr("popgun.toml:3: "));
    EXPECT_THAT(error_with("blue", "bleu"), HasSubstr(R"(popgun.toml:8: "colour" cannot be "bleu")"));
    EXPECT_THAT(error_with("energy = 0.1\n", ""), HasSubstr(R"(popgun.toml:1: the key "energy" is missing)"));
    EXPECT_THAT(error_with("energy", "fragile = true\nenergy"), HasSubstr(R"(popgun.toml:7: unknown key "fragile")"));
    EXPECT_THAT(error_with("Popgun", " "), HasSubstr(R"(popgun.toml:1: "title" must be 1 to 32 bytes long)"));
}

TEST_F(Mod, AWrongReferenceIsNamedWithItsFileAndLine) {
    const auto error_with = [&](const std::string& file, std::string_view from, std::string_view to) {
        edit(file, from, to);
        std::string text = error();
        std::filesystem::remove(path() / file);
        return text;
    };
    write("meshes/huge.obj", "v 0 0 -3000\nv -9 0 30\nv 9 0 30\nf 1 2 3\n");
    write("meshes/empty.obj", "# nothing\n");
    const std::string fighter = "ships/fighter.toml";
    EXPECT_THAT(
        error_with(fighter, "fighter.obj", "figter.obj"),
        testing::ContainsRegex(R"(fighter.toml:[0-9]+: "mesh" names "figter.obj".*did you mean "fighter.obj")"));
    EXPECT_THAT(error_with(fighter, "fighter.obj", "huge.obj"), HasSubstr("scale it with mesh_length"));
    EXPECT_EQ(error_with(fighter, "fighter.obj\"", "huge.obj\"\nmesh_length = 60"), "no error");
    EXPECT_THAT(error_with(fighter, "fighter.obj\"", "huge.obj\"\nmesh_up = \"z\""),
                HasSubstr("must be different axes"));
    EXPECT_THAT(error_with(fighter, "fighter.obj", "empty.obj"),
                testing::ContainsRegex("fighter.toml:[0-9]+: .*empty.obj"));
    EXPECT_THAT(error_with(fighter, "\"laser\"", "\"torpedo\""), HasSubstr(R"("gun" must be a gun, not a missile)"));
    EXPECT_THAT(error_with("arenas/belt.toml", "\"capital\"", "\"wreck\""),
                HasSubstr("must be a structure with a core"));
    EXPECT_THAT(error_with("arenas/belt.toml", "\"#", "\"#x"), HasSubstr("must be a colour such as"));
}

TEST_F(Mod, AFileThatWouldBeIgnoredIsAnError) {
    const auto error_with = [](const std::string& file) {
        const ScratchFolder folder;
        folder.write(file, gun_file);
        return error_text([&] { std::ignore = bake_content(std::array{folder.path()}); });
    };
    EXPECT_THAT(error_with("popgun.toml"), HasSubstr("move it into ships, weapons"));
    EXPECT_THAT(error_with("weapon/popgun.toml"), HasSubstr(R"(did you mean "weapons")"));
    EXPECT_THAT(error_with("weapons/popgun.toml.txt"), HasSubstr(R"(remove ".txt")"));
    EXPECT_THAT(error_with("weapons/pop gun.toml"), HasSubstr("rename the file"));
    EXPECT_THAT(error_with("inner/weapons/popgun.toml"), HasSubstr("has no folder named ships"));
    EXPECT_THAT(error_text([&] { std::ignore = bake_content(std::array{path() / "absent"}); }),
                HasSubstr("absent: cannot be read"));
}

TEST_F(Mod, TooManyOfAKindAreRefused) {
    for (std::size_t i = 0; i < max_weapons; ++i) write("weapons/gun" + std::to_string(i) + ".toml", gun_file);
    EXPECT_THAT(error(), HasSubstr("1 to 64 weapons"));
}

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
        // The arenas and the fittings, at the end, have most of the numbers.
        const auto size = static_cast<std::uint32_t>(bytes.size());
        bytes[size - 1 - random.below(trial % 2 == 0 ? size : size / 5)] ^= std::byte{1} << random.below(8);
        try {
            EXPECT_EQ(
                make_rules(open_content(bytes).content, {.mode = ModeId::assault}).terrain.structures().front().team,
                Team::red);
        } catch (const BadInput&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 10);
}

TEST(MeshCoding, KeepsEveryFaceToASixtyFourthOfAUnit) {
    const MeshData mesh = load_mesh_file(assets_folder() / "meshes/capital.obj");
    std::vector<std::byte> buffer(1 << 20);
    BitWriter writer(buffer);
    write_mesh(writer, mesh);
    const auto read = [&](const MeshLimits& limits) {
        BitReader reader(writer.written());
        return read_mesh(reader, limits);
    };
    EXPECT_FALSE(read({1000_fx, 20'000}));
    EXPECT_FALSE(read({3000_fx, 100}));

    const MeshData copy = read({3000_fx, 20'000}).value();
    ASSERT_EQ(copy.faces.size(), mesh.faces.size());
    for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
        const Face& a = mesh.faces[i];
        const Face& b = copy.faces[i];
        ASSERT_EQ(std::tie(a.corner_count, a.ramp, a.finish), std::tie(b.corner_count, b.ramp, b.finish));
        for (std::size_t corner = 0; corner < a.corner_count; ++corner) {
            const Vec3 error = mesh.vertices[a.corners[corner]] - copy.vertices[b.corners[corner]];
            ASSERT_LE(std::max({abs(error.x), abs(error.y), abs(error.z)}), 1_fx / 64);
        }
    }
}

}  // namespace
}  // namespace farplane
