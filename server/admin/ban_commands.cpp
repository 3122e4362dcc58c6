#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "server/admin/handlers.hpp"
#include "server/admin/person_lookup.hpp"
#include "server/settings/value_formats.hpp"
#include "shared/system/error.hpp"

namespace farplane::admin::handlers {
namespace {

constexpr std::size_t most_bans_listed = 1000;

bool starts_with_address(std::string_view word) {
    return net::parse_ip_address(word.substr(0, word.find('/'))).has_value();
}

// A key or a range stands for itself. A player stands for their key and their address, unless the host has said that
// many people share that address.
Ban take_ban_subject(const AdminContext& context, Arguments& arguments) {
    const std::string word = Arguments(arguments).next();
    if (const auto key = net::parse_public_key(word)) {
        arguments.next();
        return {.key = key};
    }
    if (starts_with_address(word)) {
        if (const auto named = people_named_next(context.match, arguments); !named.empty()) {
            throw BadInput(fmt::format("that is also the name of {}: ban or kick them by id first", id_of(*named[0])));
        }
        return {.addresses = net::whole_clients(settings::value_formats::range().read(arguments.next()))};
    }

    const match::ClientInfo person = take_person(context, arguments);
    const auto holds_them = [&](net::Cidr range) { return range.contains(person.address.host); };
    Ban ban{.key = person.key, .name = person.name};
    if (std::ranges::none_of(context.settings.address_limit.trusted, holds_them)) {
        ban.addresses = net::client_range(person.address.host);
    }
    return ban;
}

// "ban Bob spam 1h" must not be for ever, and "ban Bob 1h 30m" must not be for one hour.
std::string take_ban_reason(Arguments& arguments, bool has_length) {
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
        if (has_length) break;
    }
    return reason;
}

// "key and address 192.0.2.7", or "256 addresses".
std::string scope_of(const Ban& ban) {
    if (!ban.addresses) return "key only";
    if (ban.key) return "key and address " + net::to_string(*ban.addresses);

    // In IPv6 what is counted is /64s, since each is one customer's.
    const bool counts_subnets = !ban.addresses->base.is_ipv4() && !ban.addresses->base.is_link_local();
    const double count = std::exp2(net::client_range(ban.addresses->base).prefix - ban.addresses->prefix);
    if (counts_subnets) return fmt::format("{:.0f} /64 network{}", count, count == 1 ? "" : "s");
    return fmt::format("{:.0f} address{}", count, count == 1 ? "" : "es");
}

std::string subject_of(const Ban& ban) {
    if (!ban.name.empty()) return ban.name;
    return ban.key ? net::to_string(*ban.key) : net::to_string(*ban.addresses);
}

// The longest ban in force that keeps out the key or all the addresses of this one.
const Ban* longest_overlap(const AdminContext& context, const Ban& ban) {
    const Ban* longest = nullptr;
    for (const Ban& other : context.bans.all()) {
        const bool same_key = ban.key && other.key == ban.key;
        const bool holds_addresses = ban.addresses && other.addresses &&
                                     other.addresses->prefix <= ban.addresses->prefix &&
                                     other.addresses->contains(ban.addresses->base);
        if (!other.holds_at(context.wall_now) || !(same_key || holds_addresses)) continue;
        if (!longest || other.outlasts(*longest)) longest = &other;
    }
    return longest;
}

std::string still_banned(const AdminContext& context, const Ban& ban) {
    return fmt::format(", but {} stays {}", subject_of(ban), describe(ban, context.wall_now));
}

// Names are not unique over time, so two people may have been banned under one.
void refuse_shared_name(const AdminContext& context, const std::vector<Ban>& bans, const std::string& name) {
    std::set<std::string> people;
    for (const Ban& ban : bans) {
        if (ban.holds_at(context.wall_now))
            people.insert(ban.key ? net::to_string(*ban.key) : net::to_string(*ban.addresses));
    }
    if (people.size() > 1) {
        throw BadInput(
            fmt::format("{} people are banned as \"{}\": give a key or an address from `bans`", people.size(), name));
    }
}

}  // namespace

std::string ban(Call& call) {
    AdminContext& context = call.context;
    Ban ban = take_ban_subject(context, call.arguments);
    if (ban.key && context.is_admin(*ban.key)) throw BadInput("that is an admin: take their key out of admins first");
    const auto length = call.arguments.duration();
    if (length) ban.until = context.wall_now + *length;
    ban.reason = take_ban_reason(call.arguments, length.has_value());
    context.bans.add(ban);

    const std::string sentence = describe(ban, context.wall_now);
    const auto covered = [&](const match::ClientInfo& person) {
        return ban.covers(person.key, person.address.host) && !context.is_admin(person.key);
    };
    const std::size_t sent_off = kick_matching(context.match, covered, sentence);
    std::string reply = fmt::format("{} is {} ({}{}; {} sent off)", subject_of(ban), sentence,
                                    length ? "" : "for ever; ", scope_of(ban), sent_off);
    const Ban* longest = longest_overlap(context, ban);
    if (longest && longest->outlasts(ban)) reply += still_banned(context, *longest);
    return reply;
}

std::string unban(Call& call) {
    AdminContext& context = call.context;
    const std::string text = call.arguments.rest();
    if (text.empty()) throw Arguments::UsageError{};

    Ban subject{.key = net::parse_public_key(text)};
    if (starts_with_address(text)) subject.addresses = net::whole_clients(settings::value_formats::range().read(text));
    if (!subject.key && !subject.addresses) subject.name = text;

    const std::vector<Ban> lifted = context.bans.matching(subject);
    if (lifted.empty()) {
        const Ban* wider = longest_overlap(context, subject);
        throw BadInput(fmt::format("there is no ban on \"{}\" (`bans` lists them){}", text,
                                   wider ? still_banned(context, *wider) : ""));
    }
    if (!subject.name.empty()) refuse_shared_name(context, lifted, text);
    context.bans.remove(subject);

    std::string reply = fmt::format(
        "lifted {} on {}", lifted.size() == 1 ? "the ban" : fmt::format("{} bans", lifted.size()), subject_of(subject));
    if (const Ban* left = longest_overlap(context, lifted.back())) reply += still_banned(context, *left);
    return reply;
}

std::string bans(Call& call) {
    const log::WallTime now = call.context.wall_now;
    std::vector<const Ban*> in_force;
    for (const Ban& ban : call.context.bans.all()) {
        if (ban.holds_at(now)) in_force.push_back(&ban);
    }
    if (in_force.empty()) return "there are no bans";

    const std::size_t older = in_force.size() - std::min(in_force.size(), most_bans_listed);
    std::string text;
    if (older > 0) text = fmt::format("{} older bans are listed only in {}\n", older, ban_file_name);
    for (const Ban* ban : std::span(in_force).subspan(older)) {
        text += fmt::format("{} {} {} {}\n", ban->key ? net::to_string(*ban->key) : "-",
                            ban->addresses ? net::to_string(*ban->addresses) : "-", ban->name.empty() ? "-" : ban->name,
                            describe(*ban, now));
    }
    text.pop_back();
    return text;
}

std::string prune(Call& call) {
    const log::WallTime now = call.context.wall_now;
    return fmt::format("deleted the bans that ended before {}: {}", log::utc_text(now),
                       call.context.bans.remove_ended(now));
}

}  // namespace farplane::admin::handlers
