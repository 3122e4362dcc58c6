#pragma once

#include <functional>
#include <future>
#include <map>
#include <optional>
#include <string>

#include "server/records/record_store.hpp"
#include "server/settings/server_settings.hpp"
#include "shared/system/worker.hpp"

namespace farplane::records {

// A match's records, as the tick sees them. It hands each round's result to a RecordStore on a thread of its own, and
// keeps the names of regulars from others. After the constructor nothing here waits for the disk.
class Records final : public match::MatchObserver {
public:
    // The file that the present round is being recorded to, if any.
    using ReplayFile = std::function<std::optional<std::filesystem::path>()>;

    // Add it to the match's observers. The settings must have a shared_folder, and may change later.
    Records(match::Match& match, const settings::ServerSettings& settings, ReplayFile replay_file, const log::Log& log);
    Records(const Records&) = delete;
    Records& operator=(const Records&) = delete;

    // Waits for the disk, and tries once more to save what could not be.
    ~Records() override;

    // Comes before each update of the match.
    void step(Time now, log::WallTime wall_now);

    // Runs the job on the store's thread, after every round so far has been saved. The future has its text, or
    // whatever it threw.
    [[nodiscard]] std::future<std::string> run(std::function<std::string(RecordStore&)> job);

    // How many jobs are waiting or running.
    [[nodiscard]] std::size_t backlog() const { return worker_.unfinished(); }

    // Those that the disk has refused so far.
    [[nodiscard]] std::size_t unsaved_rounds() const { return store_.unsaved_rounds(); }

    void on_arrival(const match::ClientInfo& person, match::Admission& admission) override;
    void on_join(const match::ClientInfo& person, bool resumed) override;
    void on_round_start(const sight::Sight& sight) override;
    void on_round_end(const sight::Sight& sight) override;

private:
    match::Match& match_;
    const settings::ServerSettings& settings_;
    ReplayFile replay_file_;
    const log::Log& log_;

    log::WallTime wall_now_;
    log::WallTime round_began_;
    Tick first_tick_;
    Time next_refresh_;
    Time next_retry_;
    std::map<net::PeerId, net::PublicKey> wanted_a_held_name_;  // to be told so when they join

    RecordStore store_;
    Worker worker_;
};

}  // namespace farplane::records
