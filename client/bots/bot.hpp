#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "client/bots/scenario.hpp"
#include "client/bots/tally.hpp"
#include "client/session/content_store.hpp"
#include "client/session/session.hpp"
#include "shared/math/random.hpp"

namespace farplane::bots {

// A bot looks at its socket as often as a client sends and a server answers.
inline constexpr Duration bot_interval = std::chrono::ceil<Duration>(Ticks(2));

// What all the bots of a run share.
struct Target {
    Address server;
    std::string password;
    std::uint64_t seed = 0;
    std::function<std::unique_ptr<Transport>(const LinkConditions& link, std::uint64_t seed)> open_transport;
    std::shared_ptr<ContentStore> store = std::make_shared<ContentStore>();
};

// One simulated player: a real session, flown by the AI. It reads no clock.
class Bot {
public:
    // The target and the group must outlive it.
    Bot(const Target& target, const Group& group, std::size_t number);

    // Joins as of `due`, or leaves. One that was refused or dropped tries again only at the next stage.
    void enlist(Time due);
    void dismiss();
    [[nodiscard]] bool is_enlisted() const { return enlisted_; }

    // Between leaving a match by its own choice and being back in it.
    [[nodiscard]] bool is_churning() const { return enlisted_ && churning_; }

    // The stage must outlive the next one's beginning.
    void begin_stage(const LoadStage& stage, Time now);

    // Every bot_interval. It was due at `due`.
    void update(Time due, Time now, Tally& tally);

    // A bad link delivers only when it is stepped, so this keeps its delays finer than the updates.
    void step_link(Time now);

    // Adds the counts since the last call, which updates leave out.
    void add_counts(Tally& tally);

    // These count a wait for the server that is still going on, as at the end of a run.
    void add_open_wait(Time now, Tally& tally);
    void add_open_join(Time now, Tally& tally) const;

    // Null between sessions.
    [[nodiscard]] Session* session() const { return visit_ ? &visit_->session : nullptr; }

private:
    // One session, from connecting to its end.
    struct Visit {
        Visit(std::unique_ptr<Transport> opened, SessionOptions options, ContentStore& store, Time due, Time now)
            : transport(*opened),
              session(std::move(opened), std::move(options), store, now),
              join_due(due),
              updated(now) {}

        Transport& transport;
        Session session;
        Time join_due;
        Time updated;
        bool joined = false;
        std::optional<Time> last_snapshot;
        std::uint64_t rounds = 0;
        Time next_link_reading;
        Time leave_at = Time::max();
        Counts counted;
    };

    void connect(Time now);
    Input steer();
    void note_progress(Time now, Tally& tally);
    void note_delays(Time now, Tally& tally);
    void talk(Time now, Tally& tally);
    void end_visit(Time now, Tally& tally);
    Duration around(Duration mean);

    const Target* target_;
    const Group* group_;
    std::size_t number_;
    Random random_;
    Pilot pilot_;
    std::unique_ptr<Visit> visit_;

    bool enlisted_ = false;
    bool churning_ = false;
    bool ever_joined_ = false;
    Time join_at_ = Time::max();

    const LoadStage* stage_ = nullptr;
    Time next_chat_ = Time::max();
    Time next_line_;
    std::size_t lines_said_ = 0;
};

}  // namespace farplane::bots
