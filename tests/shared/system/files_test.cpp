#include "shared/system/files.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::inline system {
namespace {

namespace fs = std::filesystem;

TEST(Files, ReplacingLeavesOnlyTheFileAndKeepsALinkToIt) {
    const ScratchFolder folder;
    const fs::path file = folder.write("deep/file", "old");
    fs::create_symlink(file, folder.path() / "link");
    write_file(folder.path() / "link", "new");
    EXPECT_EQ(read_file(file, 3), "new");
    EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
    EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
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
    EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

TEST(Files, ASecretIsReadableByItsOwnerOnly) {
    const ScratchFolder folder;
    write_file(folder.path() / "key", "secret", Readers::owner);
    EXPECT_EQ(fs::status(folder.path() / "key").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, APrivateFileStaysPrivate) {
    const ScratchFolder folder;
    const fs::path file = folder.write("bans", "old");
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    write_file(file, "new");
    EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, ALogBehindAnOpenDescriptorIsAppendedTo) {
    const ScratchFolder folder;
    const fs::path log = folder.write("log", "old ");
    std::FILE* stream = std::fopen(log.c_str(), "a");
    write_file("/dev/fd/" + std::to_string(::fileno(stream)), "new");
    std::fclose(stream);
    EXPECT_EQ(read_file(log, 100), "old new");
}

TEST(Files, TextLosesItsByteOrderMark) {
    const ScratchFolder folder;
    EXPECT_EQ(read_text_file(folder.write("a", "\xEF\xBB\xBFv 1"), 100), "v 1");
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const ScratchFolder folder;
    const std::string file = folder.write("four", "1234");
    EXPECT_EQ(error_text([&] { (void)read_file(file, 3); }), file + ": larger than the limit of 3 bytes");
    EXPECT_EQ(error_text([&] { (void)read_file(file + "x", 9); }), file + "x: cannot read: No such file or directory");
    EXPECT_EQ(error_text<Failure>([&] { write_file(file + "/x", ""); }), file + "/x: cannot write: Not a directory");
    EXPECT_EQ(error_text<Failure>([] { write_file("/dev/full", "x"); }),
              "/dev/full: cannot write: No space left on device");
}

}  // namespace
}  // namespace farplane::inline system
