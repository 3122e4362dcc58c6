#include "server/admin/person_lookup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/look_alike.hpp"

namespace farplane::admin {
namespace {

std::size_t count_words(std::string_view name) { return static_cast<std::size_t>(std::ranges::count(name, ' ')) + 1; }

std::string_view first_words(std::string_view line, std::size_t count) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == ' ' && --count == 0) return line.substr(0, i);
    }
    return line;
}

// Compares names with the start of a line. Only the name says how many words of the line belong to it, unless they are
// in quotes.
class NameMatcher {
public:
    explicit NameMatcher(Arguments arguments)
        : quoted_(arguments.next_is_quoted()), line_(quoted_ ? arguments.next() : std::string(arguments.peek())) {}

    [[nodiscard]] bool matches(const std::string& name) {
        const std::string_view typed = quoted_ ? std::string_view(line_) : first_words(line_, count_words(name));
        const auto [known, is_new] = skeletons_by_length_.try_emplace(typed.size());
        if (is_new) known->second = skeletons_of(typed);
        return look_alike(known->second, skeletons_of(name));
    }

private:
    bool quoted_;
    std::string line_;
    std::map<std::size_t, Skeletons> skeletons_by_length_;
};

// "kick Ann Lee", a moment after she has left, must not kick Ann for the reason "Lee". `words_matched` is the length of
// the best whole name among those who are here, or 0.
void refuse_if_meant_for_leaver(const AdminContext& context, const Arguments& arguments, std::size_t words_matched) {
    const std::vector<const match::ClientInfo*> named = leavers_named_next(context, arguments, words_matched);
    if (named.empty()) return;
    throw BadInput(fmt::format("{} has left (their key is {})", named[0]->name, net::to_string(named[0]->key)));
}

// The arguments that follow a whole name.
Arguments after_name(Arguments arguments, std::string_view name) {
    if (arguments.next_is_quoted()) {
        arguments.next();
        return arguments;
    }
    const std::string_view line = arguments.peek();
    const std::size_t name_end = first_words(line, count_words(name)).size();
    return Arguments(line.substr(std::min(name_end + 1, line.size())));
}

const match::ClientInfo* person_or_leaver_with(const AdminContext& context, const net::PublicKey& key) {
    for (const match::ClientInfo* person : context.match.people()) {
        if (person->key == key) return person;
    }
    for (const RecentLeaver& leaver : context.recent_leavers) {
        if (leaver.person.key == key) return &leaver.person;
    }
    return nullptr;
}

}  // namespace

std::string id_of(const match::ClientInfo& person) { return fmt::format("#{}", index_of(person.peer)); }

std::vector<const match::ClientInfo*> people_named_next(const match::Match& match, const Arguments& arguments) {
    NameMatcher matcher(arguments);
    std::vector<const match::ClientInfo*> named = match.people();
    std::erase_if(named, [&](const match::ClientInfo* person) { return !matcher.matches(person->name); });
    return named;
}

std::vector<const match::ClientInfo*> leavers_named_next(const AdminContext& context, const Arguments& arguments,
                                                         std::size_t more_words_than) {
    NameMatcher matcher(arguments);
    std::vector<const match::ClientInfo*> named;
    for (const RecentLeaver& leaver : context.recent_leavers) {
        const std::string& name = leaver.person.name;
        if (count_words(name) > more_words_than && matcher.matches(name)) named.push_back(&leaver.person);
    }
    return named;
}

match::ClientInfo take_person(const AdminContext& context, Arguments& arguments) {
    const Arguments start = arguments;
    const std::string word = folded(arguments.next());
    const auto key = net::parse_public_key(word);

    std::vector<const match::ClientInfo*> fits = people_named_next(context.match, start);
    const bool by_name = !fits.empty();
    const bool by_part = !by_name && !key && !word.empty() && !word.starts_with('#');
    for (const match::ClientInfo* person : context.match.people()) {
        const bool has_part = by_part && folded(person->name).find(word) != std::string::npos;
        const bool fit = has_part || id_of(*person) == word || person->key == key;
        if (fit && std::ranges::count(fits, person) == 0) fits.push_back(person);
    }
    if (fits.size() > 1) {
        throw BadInput(
            fmt::format("that fits {} people, such as {} {} and {} {}: give an id, a key or a name in quotes",
                        fits.size(), id_of(*fits[0]), fits[0]->name, id_of(*fits[1]), fits[1]->name));
    }

    const std::size_t name_words = by_name ? count_words(fits[0]->name) : 0;
    if (by_name || by_part) refuse_if_meant_for_leaver(context, start, name_words);
    if (fits.empty()) throw BadInput(fmt::format("nobody here is called \"{}\"", word));

    if (by_name) arguments = after_name(start, fits[0]->name);
    return *fits[0];
}

match::ClientInfo take_person_or_leaver(const AdminContext& context, Arguments& arguments) {
    const std::string word = Arguments(arguments).next();
    if (const auto key = net::parse_public_key(word)) {
        if (const match::ClientInfo* person = person_or_leaver_with(context, *key)) {
            arguments.next();
            return *person;
        }
    }

    // Whoever is here under that name, or has that id, comes first.
    const std::vector<const match::ClientInfo*> people = context.match.people();
    const bool is_id = std::ranges::any_of(people, [&](const auto* person) { return id_of(*person) == word; });
    if (is_id || !people_named_next(context.match, arguments).empty()) return take_person(context, arguments);

    const std::vector<const match::ClientInfo*> named = leavers_named_next(context, arguments);
    if (named.empty()) return take_person(context, arguments);
    if (std::ranges::any_of(named, [&](const auto* leaver) { return leaver->key != named[0]->key; })) {
        throw BadInput("that fits several people who have left: give a name in quotes, or a key from `recent`");
    }
    arguments = after_name(arguments, named[0]->name);
    return *named[0];
}

std::string last_name_of(const AdminContext& context, const net::PublicKey& key) {
    const match::ClientInfo* person = person_or_leaver_with(context, key);
    return person != nullptr ? person->name : std::string();
}

}  // namespace farplane::admin
