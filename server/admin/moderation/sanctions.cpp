#include "server/admin/moderation/sanctions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "server/admin/moderation/entry_fields.hpp"
#include "shared/config/quantity.hpp"
#include "shared/sight/roster.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::admin {
namespace {

using std::chrono::seconds;

std::string list_is_full(const SanctionKind& kind) {
    return fmt::format("there are {} {} already: `prune` deletes those that have ended", Sanctions::limit, kind.plural);
}

net::Cidr without_zone(const net::Cidr& range) { return net::Cidr::around(range.base, range.prefix); }

template <typename Key>
void unlist(std::multimap<Key, const Sanction*>& index, const Key& key, const Sanction* sanction) {
    const auto [first, last] = index.equal_range(key);
    index.erase(std::find_if(first, last, [&](const auto& entry) { return entry.second == sanction; }));
}

Sanction read_sanction(const config::TomlValue& entry) {
    using namespace entry_fields;
    Sanction sanction{.key = read_key(entry, "key"),
                      .addresses = read_range(entry, "address"),
                      .name = read_text(entry, "name", sight::max_name_bytes),
                      .reason = read_text(entry, "reason", sight::max_chat_bytes),
                      .until = read_time(entry, "until"),
                      .by = read_text(entry, "by", sight::max_name_bytes),
                      .by_key = read_key(entry, "by_key"),
                      .when = read_time(entry, "when")};
    if (!sanction.key && !sanction.addresses) entry.fail("needs a key or an address");
    return sanction;
}

}  // namespace

Sanctions::Sanctions(const Sanctions& other) : kind_(other.kind_) {
    for (const Sanction& sanction : other.all_) append(sanction);
}

void Sanctions::require_room() const {
    if (all_.size() >= limit) throw BadInput(list_is_full(*kind_));
}

void Sanctions::add(Sanction sanction) {
    sanction.folded_name = folded(sanction.name);
    append(std::move(sanction));
}

void Sanctions::append(Sanction sanction) {
    const Sanction& added = all_.emplace_back(std::move(sanction));
    if (added.key) by_key_.emplace(*added.key, &added);
    if (added.addresses) {
        by_range_.emplace(without_zone(*added.addresses), &added);
        prefixes_.insert(added.addresses->prefix);
    }
}

void Sanctions::remove_if(const Filter& chosen) {
    all_.remove_if([&](const Sanction& sanction) {
        if (!chosen(sanction)) return false;
        if (sanction.key) unlist(by_key_, *sanction.key, &sanction);
        if (sanction.addresses) unlist(by_range_, without_zone(*sanction.addresses), &sanction);
        return true;
    });
}

const Sanction* Sanctions::find(const net::PublicKey& key, const net::IpAddress& host, log::WallTime now) const {
    const Sanction* longest = nullptr;
    const auto consider = [&](const auto& index, const auto& wanted) {
        for (auto entry = index.lower_bound(wanted); entry != index.end() && entry->first == wanted; ++entry) {
            const Sanction& sanction = *entry->second;
            if (!sanction.holds_at(now) || !sanction.covers(key, host)) continue;
            if (longest == nullptr || sanction.outlasts(*longest)) longest = &sanction;
        }
    };
    consider(by_key_, key);

    // A host that has come through a NAT64 translator is also the IPv4 host behind it.
    const net::IpAddress client = net::client_range(host).base;
    const bool is_translated = client.is_ipv4() && !host.is_ipv4();
    for (const int prefix : prefixes_) {
        consider(by_range_, net::Cidr::around(host, prefix));
        if (is_translated) consider(by_range_, net::Cidr::around(client, prefix));
    }
    return longest;
}

std::string Sanctions::describe(const Sanction& sanction, log::WallTime now) const {
    std::string text(kind_->participle);
    if (sanction.until) text += " for " + config::format_duration(std::chrono::ceil<seconds>(*sanction.until - now));
    if (!sanction.reason.empty()) text += ": " + sanction.reason;
    return text;
}

void Sanctions::read(const config::TomlValue& file) {
    const auto entries = file.find(kind_->noun);
    if (!entries) return;
    for (const config::TomlValue& entry : entries->items(0, limit - all_.size())) add(read_sanction(entry));
}

std::string Sanctions::to_toml() const {
    if (all_.size() > limit) throw Failure(list_is_full(*kind_));
    std::string toml;
    for (const Sanction& sanction : all_) {
        toml += fmt::format("\n[[{}]]\n", kind_->noun);
        entry_fields::write(toml, "key", sanction.key);
        entry_fields::write(toml, "address", sanction.addresses);
        entry_fields::write(toml, "name", sanction.name);
        entry_fields::write(toml, "reason", sanction.reason);
        entry_fields::write(toml, "until", sanction.until);
        entry_fields::write(toml, "by", sanction.by);
        entry_fields::write(toml, "by_key", sanction.by_key);
        entry_fields::write(toml, "when", sanction.when);
    }
    return toml;
}

Sanctions::Filter same_subject_as(Sanction subject) {
    subject.folded_name = folded(subject.name);
    return [subject](const Sanction& sanction) {
        const bool same_key = subject.key && sanction.key == subject.key;
        const bool same_addresses = subject.addresses && sanction.addresses == subject.addresses;
        const bool same_name = !subject.folded_name.empty() && sanction.folded_name == subject.folded_name;
        return same_key || same_addresses || same_name;
    };
}

log::WallTime end_after(Duration length, log::WallTime now) {
    return std::chrono::floor<seconds>(now) + std::chrono::ceil<seconds>(length);
}

}  // namespace farplane::admin
