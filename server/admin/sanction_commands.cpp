#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <sstream>

#include "server/admin/handlers.hpp"
#include "server/admin/moderation/entry_fields.hpp"
#include "server/admin/person_lookup.hpp"
#include "server/settings/value_formats.hpp"
#include "shared/config/quantity.hpp"
#include "shared/system/error.hpp"

namespace farplane::admin::handlers {
namespace {

using SanctionList = SharedList<Sanctions>;

constexpr std::size_t most_sanctions_listed = 1000;

bool starts_with_address(std::string_view word) {
    return net::parse_ip_address(word.substr(0, word.find('/'))).has_value();
}

net::Cidr read_range(const Call& call, const std::string& text) {
    if (call.rank() != Rank::admin) throw BadInput("addresses are for admins: name a player or a key");
    return net::whole_clients(settings::value_formats::range().read(text));
}

// A key stands for itself, whether or not the server has seen it.
std::optional<Sanction> take_key_subject(Call& call) {
    const auto key = net::parse_public_key(Arguments(call.arguments).next());
    if (!key) return std::nullopt;
    call.arguments.next();
    return Sanction{.key = key, .name = last_name_of(call.context, *key)};
}

// Someone who calls themselves 0.0.0.0/0 must not get everyone banned in their place.
void refuse_if_also_a_name(const AdminContext& context, const Arguments& arguments) {
    if (const auto named = people_named_next(context.match, arguments); !named.empty()) {
        throw BadInput(fmt::format("that is also the name of {}: ban them by id first", id_of(*named[0])));
    }
    for (const match::ClientInfo* leaver : leavers_named_next(context, arguments)) {
        if (context.files.bans->find(leaver->key, leaver->address.host, context.wall_now) != nullptr) continue;
        throw BadInput(fmt::format("that is also the name of someone who has left: ban their key first, which is {}",
                                   net::to_string(leaver->key)));
    }
}

// A player stands for their key and their address, unless the host has said that many people share that address.
Sanction take_ban_subject(Call& call) {
    const AdminContext& context = call.context;
    if (std::optional<Sanction> subject = take_key_subject(call)) return *subject;
    if (starts_with_address(Arguments(call.arguments).next())) {
        refuse_if_also_a_name(context, call.arguments);
        return {.addresses = read_range(call, call.arguments.next())};
    }

    const match::ClientInfo person = take_person_or_leaver(context, call.arguments);
    const auto holds_them = [&](net::Cidr range) { return range.contains(person.address.host); };
    Sanction ban{.key = person.key, .name = person.name};
    if (std::ranges::none_of(context.settings.address_limit.trusted, holds_them)) {
        ban.addresses = net::client_range(person.address.host);
    }
    return ban;
}

Sanction take_mute_subject(Call& call) {
    if (std::optional<Sanction> subject = take_key_subject(call)) return *subject;
    const match::ClientInfo person = take_person_or_leaver(call.context, call.arguments);
    return {.key = person.key, .name = person.name};
}

// A date or a length of time. Nothing is for ever.
std::optional<log::WallTime> take_end(Call& call) {
    const log::WallTime now = call.context.wall_now;
    if (const auto date = call.arguments.date()) {
        if (*date > entry_fields::latest_time) throw BadInput("that is too far off: leave it out to mean for ever");
        if (*date <= std::chrono::floor<std::chrono::seconds>(now)) {
            throw BadInput(fmt::format("that date has passed: it is now {}", log::utc_text(now)));
        }
        return *date;
    }
    const auto length = call.arguments.duration();
    return length ? std::optional(end_after(*length, now)) : std::nullopt;
}

// "ban Bob spam 1h" must not be for ever, and "ban Bob 1h 30m" must not be for one hour.
std::string take_reason(Arguments& arguments, bool has_end) {
    const std::string_view typed = arguments.peek();
    std::string reason = take_text(arguments);
    const bool wholly_quoted = reason != typed;
    if (wholly_quoted) return reason;

    std::istringstream words(reason);
    for (std::string word; words >> word;) {
        if (resembles_duration(word)) {
            throw BadInput(fmt::format(
                "\"{}\" looks like a time: give one, such as 1h30m, before the reason, or put the reason in quotes",
                word));
        }
        if (has_end) break;
    }
    return reason;
}

// Takes the rest of the command, and notes who gave it.
void take_terms(Call& call, Sanction& sanction) {
    sanction.until = take_end(call);
    sanction.reason = take_reason(call.arguments, sanction.until.has_value());
    sanction.by = call.caller_name();
    if (call.caller.player) sanction.by_key = call.caller.player->key;
    if (sanction.key) require_power_over(call, *sanction.key);
}

// A moderator lifts only what they have given.
Sanctions::Filter within_power_of(const Call& call, const Sanctions::Filter& chosen) {
    if (call.rank() == Rank::admin) return chosen;
    return [chosen, key = call.caller.player->key](const Sanction& sanction) {
        return sanction.by_key == key && chosen(sanction);
    };
}

std::string shown_to(const Call& call, const net::Cidr& addresses) {
    return call.sees_addresses() ? net::to_string(addresses) : std::string(hidden_address);
}

// "key and address 192.0.2.7", or "256 addresses".
std::string scope_of(const Call& call, const Sanction& ban) {
    if (!ban.addresses) return "key only";
    if (ban.key) return "key and address " + shown_to(call, *ban.addresses);

    // In IPv6 what is counted is /64s, since each is one customer's.
    const bool counts_subnets = !ban.addresses->base.is_ipv4() && !ban.addresses->base.is_link_local();
    const double count = std::exp2(net::client_range(ban.addresses->base).prefix - ban.addresses->prefix);
    if (counts_subnets) return fmt::format("{:.0f} /64 network{}", count, count == 1 ? "" : "s");
    return fmt::format("{:.0f} address{}", count, count == 1 ? "" : "es");
}

std::string subject_of(const Call& call, const Sanction& sanction) {
    if (!sanction.name.empty()) return sanction.name;
    return sanction.key ? net::to_string(*sanction.key) : shown_to(call, *sanction.addresses);
}

// The longest sanction in force that covers the key or all the addresses of this one.
const Sanction* longest_overlap(const Call& call, const SanctionList& list, const Sanction& sanction) {
    const Sanction* longest = nullptr;
    for (const Sanction& other : list->all()) {
        const bool same_key = sanction.key && other.key == sanction.key;
        const bool holds_addresses = sanction.addresses && other.addresses &&
                                     other.addresses->prefix <= sanction.addresses->prefix &&
                                     other.addresses->contains(sanction.addresses->base);
        if (!other.holds_at(call.context.wall_now) || !(same_key || holds_addresses)) continue;
        if (!longest || other.outlasts(*longest)) longest = &other;
    }
    return longest;
}

// The end of a reply, or nothing for null.
std::string but_it_stays(const Call& call, const SanctionList& list, const Sanction* sanction) {
    if (sanction == nullptr) return {};
    return fmt::format(", but {} stays {}", subject_of(call, *sanction),
                       list->describe(*sanction, call.context.wall_now));
}

std::string but_a_longer_one_stays(const Call& call, const SanctionList& list, const Sanction& sanction) {
    const Sanction* longest = longest_overlap(call, list, sanction);
    return but_it_stays(call, list, longest && longest->outlasts(sanction) ? longest : nullptr);
}

// Names are not unique over time, so two people may have been banned under one.
void refuse_shared_name(const Call& call, const SanctionKind& kind, std::span<const Sanction> named) {
    std::set<std::string> people;
    for (const Sanction& sanction : named) {
        if (!sanction.holds_at(call.context.wall_now)) continue;
        people.insert(sanction.key ? net::to_string(*sanction.key) : net::to_string(*sanction.addresses));
    }
    if (people.size() > 1) {
        throw BadInput(fmt::format("{} people are {} as \"{}\": give a key or an address from `{}`", people.size(),
                                   kind.participle, named.front().name, kind.plural));
    }
}

Sanction subject_to_lift(const Call& call, const std::string& text) {
    if (text.empty()) throw Arguments::UsageError{};
    if (const auto key = net::parse_public_key(text)) return {.key = key};
    if (starts_with_address(text)) return {.addresses = read_range(call, text)};
    return {.name = text};
}

// Returns what it has lifted, which may be nothing.
std::vector<Sanction> lift(Call& call, SanctionList& list, const Sanction& subject) {
    const Sanctions::Filter on_subject = same_subject_as(subject);
    const Sanctions::Filter chosen = within_power_of(call, on_subject);
    std::vector<Sanction> lifted;
    std::ranges::copy_if(list->all(), std::back_inserter(lifted), std::cref(chosen));
    if (lifted.empty()) {
        if (std::ranges::none_of(list->all(), std::cref(on_subject))) return {};
        throw BadInput(fmt::format("a moderator lifts only their own {}", list->kind().plural));
    }
    if (!subject.name.empty()) refuse_shared_name(call, list->kind(), lifted);

    list.change([chosen](Sanctions& sanctions) { sanctions.remove_if(chosen); });
    call.context.log.info(fmt::format("un{}", list->kind().noun),
                          {{"name", lifted.back().name},
                           {"key", lifted.back().key ? net::to_string(*lifted.back().key) : ""},
                           {"by", call.caller_name()}});
    return lifted;
}

std::string line_of(const Call& call, const SanctionList& list, const Sanction& sanction) {
    std::string line =
        fmt::format("{} {} {} {}", sanction.key ? net::to_string(*sanction.key) : "-",
                    sanction.addresses ? shown_to(call, *sanction.addresses) : "-",
                    sanction.name.empty() ? "-" : sanction.name, list->describe(sanction, call.context.wall_now));
    std::vector<std::string> origin;
    if (!sanction.by.empty()) origin.push_back("by " + sanction.by);
    if (sanction.when) origin.push_back(log::utc_text(*sanction.when));
    if (!origin.empty()) line += fmt::format(" ({})", fmt::join(origin, ", "));
    return line;
}

std::string listing_of(const Call& call, const SanctionList& list) {
    const std::string_view plural = list->kind().plural;
    std::vector<const Sanction*> in_force;
    for (const Sanction& sanction : list->all()) {
        if (sanction.holds_at(call.context.wall_now)) in_force.push_back(&sanction);
    }
    if (in_force.empty()) return fmt::format("there are no {}", plural);

    const std::size_t older = in_force.size() - std::min(in_force.size(), most_sanctions_listed);
    std::string text;
    if (older > 0) text = fmt::format("{0} older {1} are listed only in {1}.toml\n", older, plural);
    for (const Sanction* sanction : std::span(in_force).subspan(older)) text += line_of(call, list, *sanction) + '\n';
    text.pop_back();
    return text;
}

// Returns how many there were.
std::size_t remove_ended(SanctionList& list, log::WallTime now) {
    const auto has_ended = [now](const Sanction& sanction) { return !sanction.holds_at(now); };
    const std::size_t before = list->all().size();
    if (std::ranges::any_of(list->all(), has_ended)) {
        list.change([has_ended](Sanctions& sanctions) { sanctions.remove_if(has_ended); });
    }
    return before - list->all().size();
}

}  // namespace

void impose(const AdminContext& context, SharedList<Sanctions>& list, Sanction sanction,
            const Sanctions::Filter& replaced) {
    list->require_room();
    sanction.when = std::chrono::floor<std::chrono::seconds>(context.wall_now);
    list.change([sanction, replaced](Sanctions& sanctions) {
        if (replaced) sanctions.remove_if(replaced);
        sanctions.add(sanction);
    });
    context.log.info(list->kind().noun, {{"name", sanction.name},
                                         {"key", sanction.key ? net::to_string(*sanction.key) : ""},
                                         {"address", sanction.addresses ? net::to_string(*sanction.addresses) : ""},
                                         {"reason", sanction.reason},
                                         {"until", sanction.until ? log::utc_text(*sanction.until) : ""},
                                         {"by", sanction.by}});
}

std::string ban(Call& call) {
    AdminContext& context = call.context;
    SanctionList& list = context.files.bans;
    Sanction ban = take_ban_subject(call);
    if (ban.key && context.is_admin(*ban.key)) throw BadInput("that is an admin: take their key out of admins first");
    take_terms(call, ban);
    const Duration longest = context.settings.moderator_ban_limit;
    if (call.rank() != Rank::admin && (!ban.until || *ban.until > end_after(longest, context.wall_now))) {
        throw BadInput(fmt::format("a moderator's ban needs a time of at most {}", config::format_duration(longest)));
    }
    impose(context, list, ban);

    const std::string sentence = list->describe(ban, context.wall_now);
    const auto covered = [&](const match::ClientInfo& person) {
        return ban.covers(person.key, person.address.host) && !context.is_admin(person.key);
    };
    const std::size_t sent_off = kick_matching(context.match, covered, sentence);
    return fmt::format("{} is {} ({}{}; {} sent off){}", subject_of(call, ban), sentence, ban.until ? "" : "for ever; ",
                       scope_of(call, ban), sent_off, but_a_longer_one_stays(call, list, ban));
}

std::string unban(Call& call) {
    SanctionList& list = call.context.files.bans;
    const std::string text = call.arguments.rest();
    const Sanction subject = subject_to_lift(call, text);
    const std::vector<Sanction> lifted = lift(call, list, subject);
    if (lifted.empty()) {
        throw BadInput(fmt::format("there is no ban on \"{}\" (`bans` lists them){}", text,
                                   but_it_stays(call, list, longest_overlap(call, list, subject))));
    }
    return fmt::format("lifted {} on {}{}", lifted.size() == 1 ? "the ban" : fmt::format("{} bans", lifted.size()),
                       subject_of(call, subject), but_it_stays(call, list, longest_overlap(call, list, lifted.back())));
}

// A new mute takes the place of the last, so it can shorten that too.
std::string mute(Call& call) {
    AdminContext& context = call.context;
    SanctionList& list = context.files.mutes;
    Sanction mute = take_mute_subject(call);
    take_terms(call, mute);
    impose(context, list, mute, within_power_of(call, same_subject_as({.key = mute.key})));

    for (const match::ClientInfo* person : context.match.people()) {
        if (person->key != mute.key) continue;
        context.match.tell(person->peer, fmt::format("You have been {}.", list->describe(mute, context.wall_now)));
    }
    std::string length = "for ever";
    if (mute.until) {
        length =
            "for " + config::format_duration(std::chrono::ceil<std::chrono::seconds>(*mute.until - context.wall_now));
    }
    return fmt::format("muted {} {}{}", subject_of(call, mute), length, but_a_longer_one_stays(call, list, mute));
}

// It takes what `unban` does, and otherwise a player, who may have been muted under another name.
std::string unmute(Call& call) {
    SanctionList& list = call.context.files.mutes;
    Sanction subject = subject_to_lift(call, Arguments(call.arguments).rest());
    std::string name = subject_of(call, subject);
    const bool is_here = !people_named_next(call.context.match, call.arguments).empty();
    if (is_here || (!subject.name.empty() && std::ranges::none_of(list->all(), same_subject_as(subject)))) {
        const match::ClientInfo person = take_person_or_leaver(call.context, call.arguments);
        call.arguments.finish();
        subject = {.key = person.key};
        name = person.name;
    }
    const Sanction* in_force = longest_overlap(call, list, subject);
    const std::vector<Sanction> lifted =
        subject.key && in_force == nullptr ? std::vector<Sanction>() : lift(call, list, subject);
    if (lifted.empty()) throw BadInput(name + " is not muted");
    return fmt::format("unmuted {}{}", name, but_it_stays(call, list, longest_overlap(call, list, lifted.back())));
}

std::string bans(Call& call) { return listing_of(call, call.context.files.bans); }
std::string mutes(Call& call) { return listing_of(call, call.context.files.mutes); }

std::string prune(Call& call) {
    AdminContext& context = call.context;
    const std::size_t bans = remove_ended(context.files.bans, context.wall_now);
    const std::size_t mutes = remove_ended(context.files.mutes, context.wall_now);
    return fmt::format("deleted the bans and mutes that ended before {}: {}", log::utc_text(context.wall_now),
                       bans + mutes);
}

}  // namespace farplane::admin::handlers
