#include <gmock/gmock.h>

#include <array>

#include "shared/bake/baker.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::content {
namespace {

using testing::HasSubstr;

std::string error_with(const std::string& file, std::string_view text) {
    const ScratchFolder mod;
    mod.write(file, text);
    return error_text([&] { std::ignore = bake::bake_content(std::array{mod.path()}); });
}

TEST(TuningFile, AModWithoutOneKeepsTheBuiltInRules) {
    const ScratchFolder mod;
    mod.write("meshes/unused.obj", "");
    EXPECT_EQ(bake::bake_content(std::array{mod.path()}).hash, built_in_pack().hash);
}

TEST(TuningFile, ChangesOnlyTheKeysThatItGivesAndALaterModWins) {
    const ScratchFolder first;
    const ScratchFolder second;
    first.write("tuning.toml", "[respawn]\ndelay = 0.5\n[points]\nkill = 3\n");
    second.write("Tuning.TOML", "points.kill = 4\n");
    const ContentPack pack = open_content(bake::bake_content(std::array{first.path(), second.path()}).bytes);
    const sim::Tuning& tuning = pack.content->tuning;
    EXPECT_EQ(tuning.respawn.delay, Ticks(30));
    EXPECT_EQ(tuning.points.kill, 4);
    EXPECT_EQ(tuning.respawn.protection, built_in_pack().content->tuning.respawn.protection);
    EXPECT_EQ(tuning.points.core, built_in_pack().content->tuning.points.core);
}

TEST(TuningFile, AMistakeIsNamedWithItsFileAndLine) {
    EXPECT_THAT(error_with("tuning.toml", "[respawn]\ndealy = 1"),
                HasSubstr(R"(tuning.toml:2: unknown key "dealy" (did you mean "delay"?))"));
    EXPECT_THAT(error_with("tuning.toml", "[flare]\nchance = 1"),
                HasSubstr(R"(tuning.toml:1: unknown key "flare" (did you mean "flares"?))"));
    EXPECT_THAT(error_with("tuning.toml", "[flares]\nchance = 80"),
                HasSubstr(R"(tuning.toml:2: "chance" must be from 0 to 1, not 80)"));
    EXPECT_THAT(error_with("tuning.toml", "respawn = 1"), HasSubstr(R"(tuning.toml:1: "respawn" must be a table)"));
}

TEST(TuningFile, UnderAWrongNameIsNotIgnored) {
    EXPECT_THAT(error_with("tuning.toml.txt", ""), HasSubstr(R"(remove ".txt")"));
    EXPECT_THAT(error_with("tunning.toml", ""), HasSubstr(R"(did you mean "tuning.toml")"));
}

}  // namespace
}  // namespace farplane::content
