#include "shared/replay/replay_store.hpp"

#include <gmock/gmock.h>

#include "shared/replay/replay_summary.hpp"
#include "tests/support/platform.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::replay {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

struct ReplayStore : testing::Test {
    RecordSettings settings(const fs::path& path, std::uint64_t max_bytes = 0) {
        return {path, max_bytes, "", [this](const std::string& line, bool trouble) {
                    if (trouble) troubles.push_back(line);
                }};
    }

    // Records a round with the given name into the folder.
    void record(const std::string& stem, std::uint64_t max_bytes = 0) {
        Store store(settings(folder.path(), max_bytes));
        store.begin_file(stem);
        store.write({ChunkType::ticks, Ticks(1), {Bytes(100)}});
    }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> found;
        for (const fs::path& file : list_replays(folder.path())) found.push_back(file.filename().string());
        std::ranges::sort(found);
        return found;
    }

    ScratchFolder folder;
    std::vector<std::string> troubles;
};

TEST_F(ReplayStore, TheLimitDeletesTheEarliestRecordingWhateverTheClockSaid) {
    record("2030-01-01");
    const fs::path first = list_replays(folder.path()).at(0);
    fs::last_write_time(first, fs::last_write_time(first) + 24h);
    record("1970-01-01");
    record("1970-01-02", 2 * fs::file_size(first));
    EXPECT_THAT(names(), ElementsAre(HasSubstr("1970-01-01"), HasSubstr("1970-01-02")));
}

TEST_F(ReplayStore, RecordingsWithoutASerialGoFirst) {
    record("new");
    const std::uint64_t size = fs::file_size(list_replays(folder.path()).at(0));
    // FNV-1a of "a" is e40c292c.
    folder.write("a_e40c.fpr", std::string(size, 'x'));
    record("newer", 2 * size);
    EXPECT_THAT(names(), ElementsAre(HasSubstr("new_"), HasSubstr("newer_")));
}

TEST_F(ReplayStore, AFullDiskIsANoticeAndLeavesNoFile) {
    if (on_windows) GTEST_SKIP() << "Windows cannot limit the size of files";
    for (const unsigned room : {0U, 20U}) {
        const FullDisk full(room);
        Store(settings(folder.path() / "match.fpr")).write({ChunkType::about, {}, {Bytes(100)}});
        record("round");
    }
    EXPECT_EQ(troubles.size(), 4U);
    EXPECT_THAT(names(), ElementsAre());
}

TEST_F(ReplayStore, AnEmptyFileIsTakenOver) {
    const fs::path file = folder.write("match.fpr", "");
    const Store store(settings(file));
    EXPECT_GT(fs::file_size(file), 0U);
}

}  // namespace
}  // namespace farplane::replay
