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

// "ban Ann Lee", a moment after she has left, must not ban Anna for the reason "Lee". `words_matched` is the length of
// the best whole name among those who are here, or 0.
void refuse_if_meant_for_leaver(const AdminContext& context, const Arguments& arguments, std::size_t words_matched) {
    NameMatcher matcher(arguments);
    for (const match::ClientInfo& leaver : context.recent_leavers) {
        if (count_words(leaver.name) > words_matched && matcher.matches(leaver.name)) {
            throw BadInput(fmt::format("{} has left (their key is {})", leaver.name, net::to_string(leaver.key)));
        }
    }
}

}  // namespace

std::string id_of(const match::ClientInfo& person) { return fmt::format("#{}", index_of(person.peer)); }

std::vector<const match::ClientInfo*> people_named_next(const match::Match& match, const Arguments& arguments) {
    NameMatcher matcher(arguments);
    std::vector<const match::ClientInfo*> named = match.people();
    std::erase_if(named, [&](const match::ClientInfo* person) { return !matcher.matches(person->name); });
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

    if (by_name && !start.next_is_quoted()) {
        const std::string_view line = start.peek();
        const std::size_t name_end = first_words(line, name_words).size();
        arguments = Arguments(line.substr(std::min(name_end + 1, line.size())));
    }
    return *fits[0];
}

}  // namespace farplane::admin
