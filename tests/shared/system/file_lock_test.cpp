#include "shared/system/file_lock.hpp"

#include <gtest/gtest.h>

#include <string>
#include <thread>
#include <vector>

#include "shared/system/files.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::inline system {
namespace {

TEST(FileLock, HasOneHolderUntilItIsDestroyed) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "new/lock";
    std::optional<FileLock> first = FileLock::try_lock(file);
    EXPECT_TRUE(first);
    EXPECT_FALSE(FileLock::try_lock(file));
    first.reset();
    EXPECT_TRUE(FileLock::try_lock(file));
}

TEST(FileLock, WritersThatWaitForItLoseNoUpdate) {
    const ScratchFolder folder;
    const std::filesystem::path tally = folder.write("tally", "");
    const auto add_five = [&] {
        for (int i = 0; i < 5; ++i) {
            const FileLock lock = FileLock::wait_for(folder.path() / "lock");
            write_file(tally, read_file(tally, 100) + "x");
        }
    };
    std::vector<std::jthread> writers(4);
    for (std::jthread& writer : writers) writer = std::jthread(add_five);
    writers.clear();
    EXPECT_EQ(read_file(tally, 100).size(), 20U);
}

TEST(FileLock, NamesTheCauseWhenItCannotBeMade) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("plain", "") / "lock";
    EXPECT_EQ(error_text<Failure>([&] { std::ignore = FileLock::try_lock(file); }),
              file.string() + ": cannot lock: Not a directory");
}

}  // namespace
}  // namespace farplane::inline system
