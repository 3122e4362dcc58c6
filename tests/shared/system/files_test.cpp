#include "shared/system/files.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

#include "tests/support/error_text.hpp"
#include "tests/support/platform.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::inline system {
namespace {

namespace fs = std::filesystem;

TEST(Files, ReplacingLeavesOnlyTheFile) {
    const ScratchFolder folder;
    const fs::path file = folder.write("deep/file", "old");
    write_file(file, "new");
    EXPECT_EQ(read_file(file, 3), "new");
    EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

TEST(Files, AFolderInTheWayIsNamedAndNothingIsLeftBesideIt) {
    const ScratchFolder folder;
    const fs::path in_the_way = folder.write("taken/file", "").parent_path();
    EXPECT_EQ(error_text<Failure>([&] { write_file(in_the_way, "x"); }),
              in_the_way.string() + ": cannot write: Is a directory");
    EXPECT_EQ(error_text([&] { (void)read_file(in_the_way, 9); }),
              in_the_way.string() + ": cannot read: Is a directory");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, NamesInAnyScriptAndEveryByteComeBackAsTheyWere) {
    const ScratchFolder folder;
    const std::string name = "Zoë Ж 日本 🚀.txt";
    const std::string bytes("a\nb\r\n\x1A\0z", 8);
    folder.write(name, bytes);
    const fs::path listed = *fs::directory_iterator(folder.path());
    EXPECT_EQ(listed.filename().string(), name);
    EXPECT_EQ(listed.filename().u16string(), u"Zoë Ж 日本 🚀.txt");
    EXPECT_EQ(read_file(listed, 9), bytes);
}

TEST(Files, OfManyWhoCreateAFileAtOnceOneSucceedsAndItsContentsStay) {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "new/key";
    std::array<bool, 8> created{};
    std::vector<std::jthread> threads(created.size());
    for (std::size_t i = 0; i < created.size(); ++i) {
        threads[i] = std::jthread([&, i] { created[i] = create_file(file, std::to_string(i), Readers::owner); });
    }
    threads.clear();
    EXPECT_FALSE(create_file(file, "late"));
    EXPECT_EQ(std::ranges::count(created, true), 1);
    EXPECT_TRUE(created.at(std::stoul(read_file(file, 1))));
    EXPECT_TRUE(is_private(file));
    EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

TEST(Files, ASecretIsReadableByItsOwnerOnly) {
    const ScratchFolder folder;
    write_file(folder.path() / "key", "secret", Readers::owner);
    EXPECT_TRUE(is_private(folder.path() / "key"));
}

TEST(Files, TextLosesItsByteOrderMark) {
    const ScratchFolder folder;
    EXPECT_EQ(read_text_file(folder.write("a", "\xEF\xBB\xBFv 1"), 100), "v 1");
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const ScratchFolder folder;
    const std::string file = folder.write("four", "1234").string();
    EXPECT_EQ(error_text([&] { (void)read_file(file, 3); }), file + ": larger than the limit of 3 bytes");
    EXPECT_EQ(error_text([&] { (void)read_file(file + "x", 9); }), file + "x: cannot read: No such file or directory");
    EXPECT_EQ(error_text<Failure>([&] { write_file(file + "/x", ""); }), file + "/x: cannot write: Not a directory");
}

}  // namespace
}  // namespace farplane::inline system
