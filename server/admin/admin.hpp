#pragma once

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "server/admin/commands.hpp"
#include "server/admin/late_replies.hpp"

namespace farplane::admin {

// Runs a match for its host: who may join, speak and stay, and the commands of the console, RCON and chat.
class Admin final : public match::MatchObserver {
public:
    // Adds itself to the match's observers.
    explicit Admin(AdminContext context);
    Admin(const Admin&) = delete;
    Admin& operator=(const Admin&) = delete;

    // Comes before each update of the match.
    void step(Time now, log::WallTime wall_now);

    [[nodiscard]] std::string run(const Caller& caller, std::string_view line);

    // Once `saving` is false: the reply to the last command of the console or of RCON, if `run` returned none.
    [[nodiscard]] std::string take_late_reply(std::string_view via) { return late_replies_.take_for(via); }

    // What the `reload` command starts besides reading the bans. Its reply is then left to `finish_reload`.
    void on_reload(std::function<void()> begin_reload) { context_.begin_reload = std::move(begin_reload); }

    // The outcome comes out of `take_warning`, and admins who play are told it in chat.
    void finish_reload(const std::string& outcome);

    // Whether what a command has changed is still on its way to the disk. Its reply must wait until it is not, and
    // then carry the warning if there is one: a reply without a warning is a promise that the change is saved.
    [[nodiscard]] bool saving() const;

    // Lines that say what could not be saved or read since the last call, or nothing. Staff who play are told in chat.
    [[nodiscard]] std::string take_warning() { return std::exchange(warning_, {}); }

    // Blocks until `saving` is false.
    void finish_saving();

    // Sends off those who are in, but whom the bans or the allow-list would now turn away.
    void enforce_access_rules();

    [[nodiscard]] bool draining() const { return context_.draining; }

    // A drain is over: the round's results have been shown, or there is no round, player or kept seat to wait for.
    [[nodiscard]] bool drained() const;

    void on_arrival(const match::ClientInfo& person, match::Admission& admission) override;
    void on_join(const match::ClientInfo& person, bool resumed) override;
    void on_leave(const match::ClientInfo& person, match::Departure how, std::string_view why) override;
    bool on_chat(const match::ClientInfo& person, sight::ChatChannel channel, std::string_view text) override;
    bool on_call(const match::ClientInfo& person) override;
    void on_round_end(const sight::Sight& sight) override;

private:
    // A command from chat, or the reply to one.
    struct PlayerLine {
        net::PeerId peer{};
        net::PublicKey key;
        std::string line;
    };

    [[nodiscard]] std::string reason_to_refuse(const match::ClientInfo& person) const;
    void run_chat_commands();
    [[nodiscard]] const match::ClientInfo* sender_of(const PlayerLine& line) const;
    void send_chat_replies();
    void tell_reply(net::PeerId peer, const std::string& reply);
    void resolve_vote();
    void follow_match();
    void follow_files();
    void kick_idlers();

    AdminContext context_;
    std::vector<PlayerLine> chat_commands_;
    std::vector<PlayerLine> chat_replies_;  // Waiting for the disk.
    LateReplies late_replies_;
    std::set<net::PeerId> warned_idlers_;
    std::string warning_;
    bool was_arranged_ = false;
    bool round_ended_in_drain_ = false;
    Time next_sweep_;
};

}  // namespace farplane::admin
