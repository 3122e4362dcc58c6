#include "shared/net/invitation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <iterator>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::net {
namespace {

constexpr std::string_view link_scheme = "farplane:";
constexpr std::string_view key_field = "/key=";
constexpr std::size_t key_digits = 2 * sizeof(KeyBytes);

BadInput bad_link(std::string_view why) { return BadInput(fmt::format("bad invitation: {}", why)); }

bool is_letter_or_digit(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }
bool is_visible_ascii(char c) { return c > ' ' && c <= '~'; }
bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

std::string ascii_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

// Leaves only what means nothing to a shell or to a chat program's markup, and the characters in `kept`.
std::string percent_encoded(std::string_view text, std::string_view kept = {}) {
    std::string encoded;
    for (const char c : text) {
        if (is_letter_or_digit(c) || is_one_of(c, "-.:") || is_one_of(c, kept)) {
            encoded += c;
        } else {
            encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    // With the slash that follows, a value that ends in "farplane:" would read as the start of another link.
    if (encoded.ends_with(':')) encoded.replace(encoded.size() - 1, 1, "%3A");
    return encoded;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '%') {
            decoded += text[i];
            continue;
        }
        const std::string_view digits = text.substr(i + 1, 2);
        unsigned char byte = 0;
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
        if (end - digits.data() != 2) throw bad_link("a % is not followed by two hexadecimal digits");
        decoded += static_cast<char>(byte);
        i += digits.size();
    }
    return decoded;
}

// Where the link starts, after its scheme. A host that is called "farplane" is followed by a port, and no slash.
std::optional<std::size_t> find_link(std::string_view text) {
    const std::string lower = ascii_lower_case(text);
    for (auto at = lower.find(link_scheme); at != std::string::npos; at = lower.find(link_scheme, at + 1)) {
        const std::size_t after = at + link_scheme.size();
        if (after < lower.size() && is_one_of(lower[after], "/\\")) return after;
    }
    return std::nullopt;
}

// Drops what is added to a link on its way: line breaks with their indents and quote marks, invisible characters, and
// the backslashes that a shell or a chat program escapes with.
std::string without_insertions(std::string_view text) {
    std::string joined;
    bool at_line_start = false;
    for (const char c : text) {
        if (c == '\n' || c == '\r') at_line_start = true;
        if (!is_visible_ascii(c) || c == '\\' || (at_line_start && c == '>')) continue;
        at_line_start = false;
        joined += c;
    }
    return joined;
}

// A link with fields ends with its key. One without ends with its address, where the sentence around it goes on.
std::string isolate_link(std::string_view from_link_on) {
    const auto ends_link = [](char c) { return !is_visible_ascii(c) || is_one_of(c, "\"'`<>()*|,;!?#"); };
    std::string word = without_insertions({from_link_on.begin(), std::ranges::find_if(from_link_on, ends_link)});
    word.erase(0, word.find_first_not_of('/'));
    word.erase(word.find_last_not_of("/.:") + 1);

    std::string joined = without_insertions(from_link_on.substr(0, find_link(from_link_on).value_or(SIZE_MAX)));
    joined.erase(0, joined.find_first_not_of('/'));
    const std::size_t key_at = ascii_lower_case(joined).find(key_field);
    if (key_at != std::string::npos) return joined.substr(0, key_at + key_field.size() + key_digits);
    if (word.find('/') != std::string::npos) throw bad_link("it is cut short: copy all of it, up to the end of key=");
    return word;
}

void add_address(Invitation& invitation, std::string_view text) {
    const HostAndPort address = parse_host_and_port(text);
    if (std::ranges::count(invitation.addresses, address) > 0) return;
    if (invitation.addresses.size() == Invitation::max_addresses) {
        throw bad_link(fmt::format("it may have {} addresses", Invitation::max_addresses));
    }
    invitation.addresses.push_back(address);
}

std::string read_party(std::string_view text) {
    try {
        return checked_party(text);
    } catch (const BadInput& error) {
        throw bad_link(error.what());
    }
}

std::string read_directory(const std::string& url) {
    const std::string lower = ascii_lower_case(url);
    const bool is_web_address = lower.starts_with("http://") || lower.starts_with("https://");
    if (!is_web_address || url.size() > Invitation::max_directory_bytes ||
        !std::ranges::all_of(url, is_visible_ascii)) {
        throw bad_link(fmt::format("its directory must be an http:// or https:// URL of up to {} characters",
                                   Invitation::max_directory_bytes));
    }
    return url;
}

void read_field(Invitation& invitation, std::string_view field) {
    const std::size_t equals = field.find('=');
    if (equals == std::string_view::npos) return;
    const std::string name = ascii_lower_case(field.substr(0, equals));
    const std::string value = percent_decoded(field.substr(equals + 1));
    if (name == "at") add_address(invitation, value);
    if (name == "party") invitation.party = read_party(value);
    if (name == "dir") invitation.directory = read_directory(value);
    if (name == "key") {
        invitation.key = parse_public_key(value);
        if (!invitation.key) throw bad_link(fmt::format("its key must have {} digits: copy all of it", key_digits));
    }
}

}  // namespace

std::string checked_party(std::string_view text) {
    // Cleaning may lengthen it, and what is cut would be another party.
    std::string party = clean_text(text, max_invitation_bytes);
    if (party.size() > Invitation::max_party_bytes) {
        throw BadInput(fmt::format("a party's code may have {} bytes", Invitation::max_party_bytes));
    }
    return party;
}

std::string to_string(const Invitation& invitation) {
    std::string link = fmt::format("{}//{}", link_scheme, percent_encoded(to_string(invitation.addresses.at(0)), "[]"));
    if (!invitation.key) return link;
    for (std::size_t i = 1; i < std::min(invitation.addresses.size(), Invitation::max_addresses); ++i) {
        link += "/at=" + percent_encoded(to_string(invitation.addresses[i]));
    }
    if (!invitation.party.empty()) link += "/party=" + percent_encoded(invitation.party);
    if (!invitation.directory.empty()) link += "/dir=" + percent_encoded(invitation.directory);
    return fmt::format("{}{}{}", link, key_field, to_string(*invitation.key));
}

bool holds_link(std::string_view text) { return find_link(text).has_value(); }

Invitation parse_invitation(std::string_view text) {
    if (text.size() > max_invitation_bytes) throw bad_link(fmt::format("it may have {} bytes", max_invitation_bytes));
    const std::optional<std::size_t> start = find_link(text);
    if (!start) return {.addresses = {parse_host_and_port(text)}};

    const std::string link = isolate_link(text.substr(*start));
    std::size_t slash = link.find('/');
    Invitation invitation;
    add_address(invitation, percent_decoded(link.substr(0, slash)));
    while (slash != std::string::npos) {
        const std::size_t field = slash + 1;
        slash = link.find('/', field);
        read_field(invitation, std::string_view(link).substr(field, slash - field));
    }
    return invitation;
}

std::vector<Address> resolve(const Invitation& invitation) {
    std::vector<Address> addresses;
    std::string first_problem;
    for (const HostAndPort& name : invitation.addresses) {
        try {
            std::ranges::copy(resolve(name), std::back_inserter(addresses));
        } catch (const Failure& error) {
            if (first_problem.empty()) first_problem = error.what();
        }
    }
    if (addresses.empty()) throw Failure(first_problem);
    return addresses;
}

}  // namespace farplane::net
