#include <gtest/gtest.h>

#include <cstdio>
#include <string>

#include "shared/system/files.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/platform.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::inline system {
namespace {

namespace fs = std::filesystem;

TEST(Files, ReplacingKeepsALinkToTheFile) {
    const ScratchFolder folder;
    const fs::path file = folder.write("deep/file", "old");
    fs::create_symlink(file, folder.path() / "link");
    write_file(folder.path() / "link", "new");
    EXPECT_EQ(read_file(file, 3), "new");
    EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
}

TEST(Files, APrivateFileStaysPrivate) {
    const ScratchFolder folder;
    const fs::path file = folder.write("bans", "old");
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    write_file(file, "new");
    EXPECT_TRUE(is_private(file));
}

TEST(Files, ALogBehindAnOpenDescriptorIsAppendedTo) {
    const ScratchFolder folder;
    const fs::path log = folder.write("log", "old ");
    std::FILE* stream = std::fopen(log.c_str(), "a");
    write_file("/dev/fd/" + std::to_string(::fileno(stream)), "new");
    std::fclose(stream);
    EXPECT_EQ(read_file(log, 100), "old new");
}

TEST(Files, AFullDeviceIsNamed) {
    EXPECT_EQ(error_text<Failure>([] { write_file("/dev/full", "x"); }),
              "/dev/full: cannot write: No space left on device");
}

}  // namespace
}  // namespace farplane::inline system
