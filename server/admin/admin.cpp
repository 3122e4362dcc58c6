#include "server/admin/admin.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "shared/config/quantity.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::admin {
namespace {

using namespace std::chrono_literals;

constexpr int max_reply_lines = 8;
constexpr Duration sweep_interval = 1s;
constexpr Duration idle_warning = 10s;
constexpr std::size_t leavers_remembered = 64;

// A drain ends this long before the results do, so that the next round never begins.
constexpr Ticks drain_margin{15};

}  // namespace

Admin::Admin(AdminContext context) : context_(std::move(context)) { context_.match.add_observer(*this); }

void Admin::step(Time now, log::WallTime wall_now) {
    context_.now = now;
    context_.wall_now = wall_now;
    if (!context_.draining) round_ended_in_drain_ = false;
    run_chat_commands();
    resolve_vote();
    check_bans_saved();
    if (now < next_sweep_) return;
    next_sweep_ = now + sweep_interval;
    kick_idlers();
}

bool Admin::drained() const {
    const sim::RoundStatus& round = context_.match.round_status();
    if (!context_.draining) return false;
    if (context_.match.people().empty()) {
        // Whoever has lost their link may still come back to finish the round.
        const bool keeps_seats =
            std::ranges::count(context_.match.roster(), sight::SeatState::away, &sight::RosterEntry::seat) > 0;
        if (!keeps_seats || round.phase != sim::Phase::playing) return true;
    }
    if (round.phase == sim::Phase::results) return round.phase_ends - context_.match.tick() <= drain_margin;
    return round.phase != sim::Phase::playing || round_ended_in_drain_;
}

std::string Admin::take_warning() {
    check_bans_saved();
    return std::exchange(warning_, {});
}

void Admin::enforce_access_rules() {
    for (const match::ClientInfo* person : context_.match.people()) {
        const std::string why = reason_to_refuse(*person);
        if (!why.empty()) context_.match.kick(person->peer, why);
    }
}

std::string Admin::reason_to_refuse(const match::ClientInfo& person) const {
    const std::vector<net::PublicKey>& allowed = context_.settings.allowed;
    if (context_.is_admin(person.key)) return {};
    if (const Ban* ban = context_.bans.find(person.key, person.address.host, context_.wall_now))
        return describe(*ban, context_.wall_now);
    if (allowed.empty() || std::ranges::count(allowed, person.key) > 0) return {};
    return "this server admits only listed players: send its host the key from `farplane identity`";
}

void Admin::on_arrival(const match::ClientInfo& person, match::Admission& admission) {
    if (context_.is_admin(person.key)) return;
    admission.slots -= std::min(context_.settings.reserved_slots, admission.slots);
    admission.refusal = reason_to_refuse(person);
    if (!admission.refusal.empty() || !context_.draining) return;
    const bool is_connected = std::ranges::count(context_.match.people(), person.key, &match::ClientInfo::key) > 0;
    if (!admission.has_seat && !is_connected) admission.refusal = "the server is about to stop";
}

void Admin::on_join(const match::ClientInfo& person, bool /*resumed*/) {
    std::erase_if(context_.recent_leavers, [&](const match::ClientInfo& leaver) { return leaver.key == person.key; });
}

void Admin::on_leave(const match::ClientInfo& person, match::Departure /*how*/, std::string_view /*why*/) {
    warned_idlers_.erase(person.peer);
    context_.recent_leavers.push_front(person);
    if (context_.recent_leavers.size() > leavers_remembered) context_.recent_leavers.pop_back();
}

bool Admin::on_chat(const match::ClientInfo& person, sight::ChatChannel /*channel*/, std::string_view text) {
    if (text.starts_with('/')) {
        chat_commands_.push_back({person.peer, person.key, std::string(text)});
        return false;
    }
    if (!context_.is_muted(person.key)) return true;
    context_.match.tell(person.peer, "You are muted.");
    return false;
}

void Admin::on_round_end(const sight::Sight& /*sight*/) { round_ended_in_drain_ = context_.draining; }

// Outside the match's update, since an observer may not use most of the match's controls.
void Admin::run_chat_commands() {
    for (const auto& [peer, key, line] : std::exchange(chat_commands_, {})) {
        const match::ClientInfo* person = context_.match.person(peer);
        if (!person || person->key != key) continue;
        const Caller caller{"chat", fmt::format("{} {}", net::to_string(key), person->name), *person};
        tell_reply(peer, run(caller, line));
    }
}

void Admin::tell_reply(net::PeerId peer, const std::string& reply) {
    std::istringstream lines(reply);
    int count = 0;
    for (std::string line; std::getline(lines, line);) {
        if (++count > max_reply_lines) return context_.match.tell(peer, "... (the console and RCON show the rest)");
        context_.match.tell(peer, line);
    }
}

void Admin::resolve_vote() {
    try {
        context_.votes.step(context_.now);
    } catch (const BadInput& error) {
        context_.log.warning("vote_not_carried_out", {{"why", error.what()}});
        context_.match.say(fmt::format("It is not carried out: {}.", error.what()));
    }
}

void Admin::check_bans_saved() {
    const auto why = context_.bans.take_save_failure();
    if (!why) return;
    warning_ = "warning: the change to the bans is not saved, and lasts until the server stops: " + printable(*why);
    for (const match::ClientInfo* person : context_.match.people()) {
        if (context_.is_admin(person->key)) context_.match.tell(person->peer, warning_);
    }
}

void Admin::kick_idlers() {
    const Duration limit = context_.settings.idle_limit;
    if (limit == Duration{}) return;
    for (const match::ClientInfo* person : context_.match.people()) {
        if (person->spectator || context_.is_admin(person->key)) continue;
        const auto time_left = limit - person->idle_for;
        if (time_left <= Duration{}) {
            context_.match.kick(person->peer, "idle for " + config::format_duration(limit));
        } else if (time_left > std::min(idle_warning, limit / 2)) {
            warned_idlers_.erase(person->peer);
        } else if (warned_idlers_.insert(person->peer).second) {
            context_.match.tell(person->peer, "Move soon, or you will be sent off for idling.");
        }
    }
}

}  // namespace farplane::admin
