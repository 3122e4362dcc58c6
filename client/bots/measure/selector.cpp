#include "client/bots/measure/selector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::bots {
namespace {

constexpr std::array<std::string_view, 2> selector_keys{"group", "stage"};

[[noreturn]] void throw_bad_selector() {
    throw BadInput("write what is in the braces like {group=slow}, {stage!=rush} or {group=slow,stage=rush}");
}

std::string_view trimmed(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

// Returns the text before the first of these characters, and leaves that one and the rest.
std::string_view take_until(std::string_view& text, std::string_view characters) {
    const std::size_t end = text.find_first_of(characters);
    if (end == std::string_view::npos) throw_bad_selector();
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(end);
    return trimmed(taken);
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

// Prometheus writes group="slow" and k6 writes group:slow, so both are read too.
void take_term(std::string_view& text, Selector& selector) {
    const std::string_view key = take_until(text, "!=:,}");
    const bool excludes = take_prefix(text, "!=");
    if (!excludes && !take_prefix(text, "==") && !take_prefix(text, "=") && !take_prefix(text, ":"))
        throw_bad_selector();
    if (std::ranges::count(selector_keys, key) == 0)
        throw BadInput(fmt::format("unknown key \"{}\" in the braces{}", key, suggestion(key, selector_keys)));

    const bool is_quoted = take_prefix(text, "\"");
    const std::string_view name = take_until(text, is_quoted ? "\"" : ",}\"");
    if (is_quoted) text.remove_prefix(1);
    if (name.empty()) throw_bad_selector();

    NameFilter& filter = key == "group" ? selector.groups : selector.stages;
    std::vector<std::string>& names = excludes ? filter.excluded : filter.included;
    names.emplace_back(name);
}

void add_terms(std::string& text, std::string_view key, std::string_view sign, std::span<const std::string> names) {
    for (const std::string& name : names) {
        const bool needs_quotes = name.find_first_of(",}=") != std::string::npos;
        text += fmt::format("{0}{1}{2}{3}{4}{3}", text.empty() ? "" : ",", key, sign, needs_quotes ? "\"" : "", name);
    }
}

}  // namespace

bool NameFilter::takes(std::string_view name) const {
    const std::string key = folded(name);
    const bool is_included = included.empty() || std::ranges::count(included, key) > 0;
    return is_included && std::ranges::count(excluded, key) == 0;
}

void NameFilter::check_against(std::span<const std::string> names, std::string_view what) const {
    if (takes_all()) return;
    if (names.empty()) throw BadInput(fmt::format("there are no {}s to choose from", what));
    for (const auto* const own_names : {&included, &excluded}) {
        for (const std::string& own : *own_names) {
            if (std::ranges::count(names, own, folded) > 0) continue;
            throw BadInput(fmt::format("there is no {} \"{}\"{}", what, own, suggestion(own, names)));
        }
    }
    if (std::ranges::none_of(names, [&](const std::string& name) { return takes(name); }))
        throw BadInput(fmt::format("it leaves out every {}", what));
}

Period Selector::groups_in(const Period& period) const {
    if (groups.takes_all()) return period.with_only(period.measured);
    Period chosen = period.with_only({});
    for (const auto& [name, share] : period.by_group) {
        if (groups.takes(name)) chosen.measured += share;
    }
    return chosen;
}

Selector cut_selector(std::string& text) {
    Selector selector;
    const std::size_t start = text.find('{');
    if (start == std::string::npos) return selector;

    std::string_view rest = std::string_view(text).substr(start + 1);
    do {
        take_term(rest, selector);
    } while (take_prefix(rest, ","));
    if (!take_prefix(rest, "}") || rest.find('{') != std::string_view::npos) throw_bad_selector();
    text.erase(start, text.size() - rest.size() - start);
    return selector;
}

std::string to_string(const Selector& selector) {
    std::string terms;
    add_terms(terms, "group", "=", selector.groups.included);
    add_terms(terms, "group", "!=", selector.groups.excluded);
    add_terms(terms, "stage", "=", selector.stages.included);
    add_terms(terms, "stage", "!=", selector.stages.excluded);
    return terms.empty() ? terms : fmt::format("{{{}}}", terms);
}

}  // namespace farplane::bots
