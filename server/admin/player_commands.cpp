#include <fmt/core.h>

#include "server/admin/handlers.hpp"
#include "server/log/match_words.hpp"
#include "shared/config/choice.hpp"
#include "shared/config/quantity.hpp"
#include "shared/sim/rules.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::handlers {
namespace {

std::string label(const Person& person) { return fmt::format("#{}", index_of(person.peer)); }

std::string status_row(const AdminContext& context, const Person& person) {
    const Roster& roster = context.match.roster();
    const bool listed = person.ship && index_of(*person.ship) < roster.size();
    const RosterEntry entry = listed ? roster[index_of(*person.ship)] : RosterEntry{};
    return fmt::format("\n{:<5} {:<9} {:>5} {:>4} {:>9} {:<21} {} {}", label(person),
                       person.spectator ? "spectator" : word_for(entry.team), entry.score.points, entry.ping_ms,
                       format_duration(std::chrono::floor<std::chrono::seconds>(context.now - person.joined)),
                       to_string(person.address), to_string(person.key), person.name);
}

// Those whose name is the next word or words. Names may hold spaces, and may look like ids or addresses.
std::vector<const Person*> named_next(const Match& match, Arguments arguments) {
    const bool quoted = arguments.peek().starts_with('"');
    const std::string line = folded(quoted ? arguments.next() : arguments.peek()) + ' ';
    std::vector<const Person*> named = match.people();
    std::erase_if(named, [&](const Person* person) {
        const std::string name = folded(person->name) + ' ';
        return quoted ? line != name : !line.starts_with(name);
    });
    return named;
}

// A key or a range stands for itself, and a player for their key and their address.
Ban take_ban_subject(const Match& match, Arguments& arguments) {
    const std::string word = Arguments(arguments).next();
    if (const auto key = parse_public_key(word)) {
        arguments.next();
        return {.key = key};
    }
    if (parse_ipv4(word.substr(0, word.find('/')))) {
        if (const auto named = named_next(match, arguments); !named.empty()) {
            throw BadInput(fmt::format("that is also the name of {}: ban or kick them by id first", label(*named[0])));
        }
        return {.addresses = parse_cidr(arguments.next())};
    }
    const Person person = take_person(match, arguments);
    return {person.key, Cidr{person.address.host}, person.name};
}

}  // namespace

Person take_person(const Match& match, Arguments& arguments) {
    std::vector<const Person*> fits = named_next(match, arguments);
    const bool quoted = arguments.peek().starts_with('"');
    const std::string word = folded(arguments.next());
    const auto key = parse_public_key(word);
    const bool by_name = !fits.empty();
    const bool by_part = !by_name && !word.empty() && !word.starts_with('#');
    for (const Person* person : match.people()) {
        const bool fit = label(*person) == word || person->key == key ||
                         (by_part && folded(person->name).find(word) != std::string::npos);
        if (fit && std::ranges::count(fits, person) == 0) fits.push_back(person);
    }
    if (fits.empty()) throw BadInput(fmt::format("nobody here is called \"{}\"", word));
    if (fits.size() > 1) {
        throw BadInput(
            fmt::format("that fits {} people, such as {} {} and {} {}: give an id, a key or a name in quotes",
                        fits.size(), label(*fits[0]), fits[0]->name, label(*fits[1]), fits[1]->name));
    }
    // The rest of a name of several words.
    for (auto left = by_name && !quoted ? std::ranges::count(fits[0]->name, ' ') : 0; left > 0; --left)
        arguments.next();
    return *fits[0];
}

std::size_t kick_matching(AdminContext& context, const std::function<bool(const Person&)>& chosen,
                          std::string_view why) {
    std::vector<PeerId> peers;
    for (const Person* person : context.match.people()) {
        if (chosen(*person)) peers.push_back(person->peer);
    }
    for (const PeerId peer : peers) context.match.kick(peer, why);
    return peers.size();
}

std::string status(Call& call) {
    const AdminContext& context = call.context;
    const Match& match = context.match;
    const std::vector<const Person*> people = match.people();
    const RoundSetup& setup = match.rules().setup;
    std::string text = fmt::format(
        "{}: {}, {}{}; next {}\n{} of {} players, {} spectators, {} AI ships\n", context.settings.match.name,
        describe(Stage{setup.mode, setup.arena}, context.content), word_for(match.round().phase),
        context.draining ? ", draining" : "", describe(match.next_stage(), context.content),
        std::ranges::count(people, false, &Person::spectator), context.settings.match.max_players,
        std::ranges::count(people, true, &Person::spectator),
        std::ranges::count(match.roster(), Seat::ai, &RosterEntry::seat));
    text += fmt::format("{:<5} {:<9} {:>5} {:>4} {:>9} {:<21} {:<64} name", "id", "team", "score", "ping", "time",
                        "address", "key");
    for (const Person* person : people) text += status_row(context, *person);
    return text;
}

std::string kick(Call& call) {
    const Person person = take_person(call.context.match, call.arguments);
    call.context.match.kick(person.peer,
                            call.arguments.empty() ? "kicked by an admin" : "kicked: " + call.arguments.rest());
    return "kicked " + person.name;
}

std::string ban(Call& call) {
    AdminContext& context = call.context;
    const std::string subject = Arguments(call.arguments).next();
    Ban ban = take_ban_subject(context.match, call.arguments);
    if (ban.key && context.is_admin(*ban.key)) throw BadInput("that is an admin: take their key out of admins first");
    if (const auto length = call.arguments.duration()) ban.until = context.wall_now + *length;
    ban.reason = clean_text(call.arguments.rest(), max_chat_bytes);
    context.bans.add(ban, context.wall_now);

    const std::string sentence = describe(ban, context.wall_now);
    const auto covered = [&](const Person& person) {
        return ban.covers(person.key, person.address.host) && !context.is_admin(person.key);
    };
    return fmt::format("{} is {} ({} sent off)", ban.name.empty() ? subject : ban.name, sentence,
                       kick_matching(context, covered, sentence));
}

std::string unban(Call& call) {
    if (call.arguments.empty()) throw Arguments::UsageError{};
    std::string subject = call.arguments.rest();
    if (parse_ipv4(subject.substr(0, subject.find('/')))) subject = to_string(parse_cidr(subject));
    const std::size_t count = call.context.bans.remove(subject, call.context.wall_now);
    if (count == 0) throw BadInput(fmt::format("there is no ban on \"{}\" (`bans` lists them)", subject));
    return fmt::format("lifted {} on {}", count == 1 ? "the ban" : fmt::format("{} bans", count), subject);
}

std::string bans(Call& call) {
    constexpr std::size_t most_listed = 1000;
    std::vector<const Ban*> in_force;
    for (const Ban& ban : call.context.bans.all()) {
        if (ban.holds_at(call.context.wall_now)) in_force.push_back(&ban);
    }
    const std::size_t older = in_force.size() - std::min(in_force.size(), most_listed);
    std::string text = older == 0 ? "" : fmt::format("{} older bans are listed only in {}", older, ban_file_name);
    for (const Ban* ban : std::span(in_force).subspan(older)) {
        text += fmt::format("{}{} {} {} {}", text.empty() ? "" : "\n", ban->key ? to_string(*ban->key) : "-",
                            ban->addresses ? to_string(*ban->addresses) : "-", ban->name.empty() ? "-" : ban->name,
                            describe(*ban, call.context.wall_now));
    }
    return text.empty() ? "there are no bans" : text;
}

std::string mute(Call& call) {
    const Person person = take_person(call.context.match, call.arguments);
    const auto length = call.arguments.duration();
    call.arguments.finish();
    call.context.muted_until[person.key] = length ? call.context.now + *length : Time::max();
    call.context.match.tell(person.peer, "You have been muted.");
    return "muted " + person.name;
}

std::string unmute(Call& call) {
    const Person person = take_person(call.context.match, call.arguments);
    call.arguments.finish();
    call.context.muted_until.erase(person.key);
    return "unmuted " + person.name;
}

std::string say(Call& call) {
    if (call.arguments.empty()) throw Arguments::UsageError{};
    call.context.match.say(call.arguments.rest());
    return "said";
}

std::string move(Call& call) {
    Match& match = call.context.match;
    const Person person = take_person(match, call.arguments);
    const Team team =
        parse_choice(call.arguments.next(), std::vector<std::string>{"red", "blue"}) == 0 ? Team::red : Team::blue;
    call.arguments.finish();
    if (!match.rules().mode().has_teams) throw BadInput("this mode has no teams");
    if (!person.ship) throw BadInput(person.name + " is a spectator");
    match.move(*person.ship, team);
    return fmt::format("moved {} to {}", person.name, word_for(team));
}

}  // namespace farplane::handlers
