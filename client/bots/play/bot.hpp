#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/bots/measure/reading.hpp"
#include "client/bots/plan/bot_plan.hpp"
#include "client/bots/play/board.hpp"
#include "client/session/content_store.hpp"
#include "client/session/session.hpp"
#include "shared/math/random.hpp"

namespace farplane::bots {

// A bot that has had no snapshot for this long cannot tell that the server is still there.
inline constexpr Duration overdue_snapshot_wait = std::chrono::milliseconds(250);

// How long a bot that is due to leave stays on for an answer that is overdue. It then counts as dropped or refused.
inline constexpr Duration final_answer_wait = std::chrono::seconds(5);

// One of the servers under test.
struct Target {
    std::vector<net::Address> addresses;
    std::optional<net::PublicKey> key;  // from an invitation or a directory: a server with any other is not joined
    std::function<std::unique_ptr<net::Transport>(const net::LinkConditions& link, std::uint64_t seed)> open_transport;
    std::shared_ptr<Board> board = std::make_shared<Board>();
};

// What all the bots of a run share.
struct BotContext {
    std::vector<Target> servers;
    std::string password;
    std::uint64_t seed = 0;
    std::uint32_t run = 0;  // goes into party codes, so that those of two runs differ
    std::shared_ptr<session::ContentStore> store = std::make_shared<session::ContentStore>();
};

// One simulated player: a real session, flown by the AI. It reads no clock.
class Bot {
public:
    // A light bot sees its match through a Board. So if a run has any, `boards` has a reader for each server, and
    // otherwise none. They must outlive the bot, as must the context and the plan's group.
    Bot(const BotContext& context, const BotPlan& plan, std::size_t number, std::span<BoardReader> boards);

    // Joins as of `due`, or leaves. One that was refused or dropped tries again only at the next stage.
    void activate(Time due);
    void deactivate();
    [[nodiscard]] bool is_active() const { return active_; }

    // The one that it plays on, or will try next.
    [[nodiscard]] std::size_t server() const { return server_; }

    [[nodiscard]] BotStatus status() const;

    // The stage must outlive the next one's beginning.
    void begin_stage(const LoadStage& stage, Time now);

    // Call it every bot_interval. `due` is when this call should have come.
    void update(Time due, Time now, Measurements& measured);

    // Lets a simulated bad link deliver what is due, between two updates.
    void step_link(Time now);

    // Adds the session's own counts since the last call. They are not read in each update, to keep updates cheap.
    void add_counts(Measurements& measured);

    // These count a wait for the server that is still going on, as at the end of a run.
    void add_open_wait(Time now, Measurements& measured);
    void add_open_join(Time now, Measurements& measured) const;

    // Starts loading what the next update will read first.
    void prefetch_connection() const;

private:
    // One session, from connecting to its end.
    struct Connection {
        Connection(std::unique_ptr<net::Transport> opened, session::SessionOptions options,
                   session::ContentStore& store, Time due, Time now)
            : transport(*opened),
              session(std::move(opened), std::move(options), store, now),
              join_due(due),
              updated(now) {}

        net::Transport& transport;
        session::Session session;
        Time join_due;
        Time updated;
        bool joined = false;
        std::optional<Time> last_snapshot;
        bool wait_recorded = false;      // the wait since then is already in the histograms
        bool reconnect_planned = false;  // a stage cut the link, so the wait since then is not the server's fault
        std::uint64_t rounds = 0;
        std::string mode;
        Time next_link_reading;
        Time leave_at = Time::max();
        Time give_up_at = Time::max();  // on an overdue answer, once it is due to leave
        Counts counted;
    };

    // Between leaving a match by its own choice and being back in it, unless that is taking too long.
    [[nodiscard]] bool is_churning() const;

    // From its first snapshot until it leaves or is dropped, also while it reconnects.
    [[nodiscard]] bool is_in_match() const;

    // How long it had gone without a snapshot at its last update. Nothing if it expects none.
    [[nodiscard]] std::optional<Duration> silence() const;

    void connect(Time now);
    [[nodiscard]] std::string party_code() const;
    [[nodiscard]] bool is_overdue(Time now) const;
    void try_to_leave(Time now, Measurements& measured);
    sim::Input steer(Time now);
    void record_progress(Time now, Measurements& measured);
    void record_delays(Time now, Measurements& measured);
    void talk(Time now, Measurements& measured);
    void count_lost_session(std::string_view cause, std::string_view why, Time now, Measurements& measured);
    void end_connection(Time now, Measurements& measured);
    void move_to_next_server(Measurements& measured);
    Duration around(Duration mean);

    const BotContext* context_;
    const Group* group_;
    std::size_t number_;
    std::size_t server_;
    std::optional<std::size_t> party_;
    bool is_light_;
    std::span<BoardReader> boards_;
    Random random_;
    pilot::Pilot pilot_;
    std::unique_ptr<Connection> connection_;

    bool active_ = false;
    bool churning_ = false;
    bool ever_joined_ = false;
    std::size_t moves_ = 0;  // in this attempt to join
    Time join_at_ = Time::max();
    Time last_without_missile_;

    const LoadStage* stage_ = nullptr;
    Time next_chat_ = Time::max();
    Time next_line_;
    std::size_t lines_said_ = 0;
};

}  // namespace farplane::bots
