#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "server/arranged/match_result.hpp"
#include "server/log/log.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/worker.hpp"

namespace farplane::arranged {

// What arranged matches keep on the disk: a folder each, with the result and the replays, and one file from which this
// server can take an unfinished match up again. It writes on a thread of its own, and retries until it succeeds.
class MatchFiles {
public:
    // The port tells apart servers that have the same folder.
    MatchFiles(std::filesystem::path folder, std::uint16_t port, const log::Log& log);

    // Makes one last try, and waits for it.
    ~MatchFiles();

    [[nodiscard]] const std::filesystem::path& unfinished_file() const { return unfinished_; }
    [[nodiscard]] std::filesystem::path result_file(const std::string& id) const;

    // Throws BadInput if it is damaged.
    [[nodiscard]] std::optional<SavedMatch> read_unfinished() const;

    // For a match that cannot be taken up: renames its file, so that the next match does not replace that.
    void set_unfinished_aside();

    void save_unfinished(const MatchPlan& plan, const MatchResult& result);

    // Also deletes the unfinished file.
    void save_result(const MatchPlan& plan, const MatchResult& result);

    // Null, after a line in the log, if the file cannot be made. A round that is played again gets a new one.
    [[nodiscard]] std::unique_ptr<replay::ReplayWriter> begin_replay(const MatchResult& result,
                                                                     const std::string& server_name) const;
    void end_replay(std::unique_ptr<replay::ReplayWriter> writer);

    void step(Time now);

    // Whether a save has yet to be tried.
    [[nodiscard]] bool busy() const { return attempt_.valid() && !is_retry_; }
    [[nodiscard]] std::optional<std::string> take_warning();

    // Blocks until `busy` is false.
    void finish_saving();

private:
    using Write = std::function<void()>;

    void queue(Write write);
    void start_attempt();
    void finish_attempt();

    std::filesystem::path folder_;
    std::filesystem::path unfinished_;
    const log::Log& log_;

    std::deque<Write> writes_;  // Not yet done, in order. The first is the one that is being tried.
    std::future<void> attempt_;
    bool is_retry_ = false;
    std::optional<std::string> warning_;
    Time next_retry_;
    Worker disk_;
};

}  // namespace farplane::arranged
