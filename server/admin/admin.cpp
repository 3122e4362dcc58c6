#include "server/admin/admin.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "shared/config/quantity.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr int max_reply_lines = 8;
constexpr Duration sweep_interval = 1s;
constexpr Duration idle_warning = 10s;
constexpr Duration time_to_come_back = 1min;
constexpr Ticks drain_margin{15};

}  // namespace

Admin::Admin(AdminContext context) : context_(std::move(context)) { context_.match.add_observer(*this); }

void Admin::step(Time now, WallTime wall_now) {
    context_.now = now;
    context_.wall_now = wall_now;
    if (!context_.draining) round_ended_in_drain_ = false;
    run_chat_commands();
    resolve_vote();
    check_bans_saved();
    if (now < next_sweep_) return;
    next_sweep_ = now + sweep_interval;
    kick_idlers();
    std::erase_if(lost_, [&](const auto& entry) { return now - entry.second > time_to_come_back; });
}

bool Admin::drained() const {
    const RoundStatus& round = context_.match.round();
    if (!context_.draining) return false;
    if (context_.match.people().empty()) return true;
    if (round.phase == Phase::results) return round.phase_ends - context_.match.tick() <= drain_margin;
    return round.phase != Phase::playing || round_ended_in_drain_;
}

std::string Admin::take_warning() {
    check_bans_saved();
    return std::exchange(warning_, {});
}

void Admin::enforce_access_rules() {
    std::map<PeerId, std::string> refusals;
    for (const Person* person : context_.match.people()) refusals[person->peer] = reason_to_refuse(*person);
    for (const auto& [peer, why] : refusals) {
        if (!why.empty()) context_.match.kick(peer, why);
    }
}

std::string Admin::reason_to_refuse(const Person& person) const {
    const std::vector<PublicKey>& allowed = context_.settings.allowed;
    if (context_.is_admin(person.key)) return {};
    if (const Ban* ban = context_.bans.find(person.key, person.address.host, context_.wall_now))
        return describe(*ban, context_.wall_now);
    if (allowed.empty() || std::ranges::count(allowed, person.key) > 0) return {};
    return "this server admits only listed players: send its host the key from `farplane identity`";
}

void Admin::on_arrival(const Person& person, Admission& admission) {
    if (context_.is_admin(person.key)) return;
    admission.slots -= std::min(context_.settings.reserved_slots, admission.slots);
    admission.refusal = reason_to_refuse(person);
    if (admission.refusal.empty() && context_.draining && !lost_.contains(person.key) &&
        std::ranges::count(context_.match.people(), person.key, &Person::key) == 0) {
        admission.refusal = "the server is about to stop";
    }
}

void Admin::on_leave(const Person& person, Departure how, std::string_view /*why*/) {
    if (how == Departure::lost) lost_[person.key] = context_.now;
}

bool Admin::on_chat(const Person& person, ChatChannel /*channel*/, std::string_view text) {
    if (text.starts_with('/')) {
        chat_commands_.push_back({person.peer, person.key, std::string(text)});
        return false;
    }
    if (!context_.is_muted(person.key)) return true;
    context_.match.tell(person.peer, "You are muted.");
    return false;
}

void Admin::on_round_end(const Sight& /*sight*/) { round_ended_in_drain_ = context_.draining; }

// Outside the match's update, since a command may remove the very person who gave it.
void Admin::run_chat_commands() {
    for (const auto& [peer, key, line] : std::exchange(chat_commands_, {})) {
        const Person* person = context_.match.person(peer);
        if (!person || person->key != key) continue;
        std::istringstream reply(run({"chat", fmt::format("{} {}", to_string(key), person->name), *person}, line));
        std::string text;
        for (int count = 0; count <= max_reply_lines && std::getline(reply, text) && context_.match.person(peer);
             ++count) {
            context_.match.tell(peer, count < max_reply_lines ? text : "... (the console and RCON show the rest)");
        }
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
    std::vector<PeerId> admins;
    for (const Person* person : context_.match.people()) {
        if (context_.is_admin(person->key)) admins.push_back(person->peer);
    }
    for (const PeerId peer : admins) context_.match.tell(peer, warning_);
}

void Admin::kick_idlers() {
    const Duration limit = context_.settings.idle_limit;
    if (limit == Duration{}) return;
    std::vector<std::pair<PeerId, Duration>> time_left;
    for (const Person* person : context_.match.people()) {
        if (person->spectator || context_.is_admin(person->key)) continue;
        time_left.emplace_back(person->peer, limit - (context_.now - person->last_active));
    }
    for (const auto& [peer, left] : time_left) {
        if (left <= Duration{}) {
            context_.match.kick(peer, "idle for " + format_duration(limit));
        } else if (left <= idle_warning && left > idle_warning - sweep_interval) {
            context_.match.tell(peer, "Move soon, or you will be sent off for idling.");
        }
    }
}

}  // namespace farplane
