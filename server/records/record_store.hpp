#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "server/records/database/held_names.hpp"
#include "server/records/results/result_folder.hpp"
#include "shared/text/look_alike.hpp"

namespace farplane::records {

// The settings that bear on saving a round, as they were when it ended.
struct SaveOptions {
    std::chrono::seconds regular_after{};
    std::uint64_t results_limit = 0;
};

struct Exported {
    std::filesystem::path file;
    std::size_t rounds = 0;
};

struct Erased {
    bool was_on_record = false;
    std::size_t results = 0;  // files that named them
};

// The records on the disk: the results' files and the database, in a folder that several servers may share. Nothing is
// made there until there is something to keep. It waits for the disk, so it belongs to a worker's thread, except where
// a function says otherwise.
class RecordStore {
public:
    // While the disk refuses them, this many rounds wait in memory.
    static constexpr std::size_t max_unsaved_rounds = 64;

    RecordStore(std::filesystem::path folder, const log::Log& log);

    // These four only log what goes wrong.

    // Writes the round's file, and adds it to the totals. If either fails, `retry` will try that again.
    void save(RoundResult result, const SaveOptions& options);
    void retry();

    // For the staff, who need not earn a name. It changes nothing for one who holds a name already.
    void hold_name_at_once(const net::PublicKey& key, const std::string& name, log::WallTime now);

    // Reads the held names again if any server has changed them.
    void refresh_names();

    // The rest throw Failure, and BadInput for a key that the records do not know.

    [[nodiscard]] Database& database();

    // Null if nothing has been put on record yet.
    [[nodiscard]] Database* existing_database();

    // Writes all that is held of the key into a file.
    Exported export_player(const net::PublicKey& key);

    // Deletes them from the database, and takes their key and name out of every result.
    Erased erase_player(const net::PublicKey& key);

    // Any thread may call these two, and neither waits for the disk. An AI has no key.
    [[nodiscard]] bool may_use_name(const Skeletons& name, const std::optional<net::PublicKey>& key) const;
    [[nodiscard]] std::size_t unsaved_rounds() const { return unsaved_count_; }

private:
    struct UnsavedRound {
        RoundResult result;
        SaveOptions options;
        bool has_file = false;
        bool in_totals = false;
    };

    void write_result(UnsavedRound& round);
    void add_to_database(UnsavedRound& round);
    void forget_saved_rounds();
    void read_names_if_changed();
    [[nodiscard]] std::filesystem::path export_file_of(const net::PublicKey& key) const;

    std::filesystem::path folder_;
    const log::Log& log_;
    ResultFolder results_;
    std::optional<Database> database_;
    std::optional<std::string> trouble_with_names_;  // so that it is logged only once
    log::WallTime next_release_of_lapsed_names_;

    std::deque<UnsavedRound> unsaved_;  // the oldest first
    std::atomic<std::size_t> unsaved_count_ = 0;

    std::optional<std::int64_t> name_changes_read_;
    mutable std::mutex names_mutex_;
    HeldNames held_names_;
};

}  // namespace farplane::records
