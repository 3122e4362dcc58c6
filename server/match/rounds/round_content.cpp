#include "server/match/rounds/round_content.hpp"

#include <utility>

#include "server/match/replication/content_sender.hpp"
#include "server/match/replication/replication.hpp"

namespace farplane::match {
namespace {

constexpr Duration longest_wait_for_downloads = std::chrono::seconds(10);

protocol::NextContent news_of(const content::ContentPack& pack) { return {pack.hash, pack.bytes.size()}; }

}  // namespace

RoundContent::RoundContent(std::shared_ptr<const content::Library> library, ContentSender& sender,
                           Replication& replication)
    : library_(std::move(library)), sender_(sender), replication_(replication) {}

void RoundContent::change_library(std::shared_ptr<const content::Library> library, Rotation& rotation) {
    const sim::Content& before = library_->content();
    const sim::Content& after = library->content();
    rotation.amend([&](RotationEntry& entry) {
        entry.mode = sim::find_mode(after, before[entry.mode].name).value_or(sim::ModeId{});
        entry.arena = sim::find_arena(after, before[entry.arena].name).value_or(ArenaId{});
        if (library->find_rule_set(entry.rule_set) == nullptr) entry.rule_set.clear();
    });
    library_ = std::move(library);
}

bool RoundContent::prepare_for(const RotationEntry& upcoming, bool is_due, Time now) {
    const std::shared_ptr<const content::ContentPack>& next = pack_for(upcoming);
    if (next->hash != announced_.value_or(pack_->hash)) announce(next);
    if (!is_due || next->hash == pack_->hash) return false;
    if (!due_since_) due_since_ = now;
    return sender_.is_sending_to_players() && now - *due_since_ < longest_wait_for_downloads;
}

void RoundContent::begin_round(const RotationEntry& entry) {
    const std::shared_ptr<const content::ContentPack> previous = std::exchange(pack_, pack_for(entry));
    const content::RuleSet* const rule_set = library_->find_rule_set(entry.rule_set);
    rule_set_ = rule_set != nullptr ? std::optional(*rule_set) : std::nullopt;
    due_since_.reset();

    // It is announced even if it has been, as whoever has entered since was told only of the round that is ending.
    if (!previous) {
        sender_.offer(pack_);
    } else if (announced_ || pack_->hash != previous->hash) {
        announce(pack_);
    }
}

std::optional<protocol::NextContent> RoundContent::news_for_newcomer() const {
    return announced_ ? std::optional(news_of(*pack_)) : std::nullopt;
}

std::string RoundContent::briefing() const {
    if (!rule_set_) return {};
    if (rule_set_->description.empty()) return "This round's rules: " + rule_set_->title;
    return rule_set_->title + ": " + rule_set_->description;
}

const std::shared_ptr<const content::ContentPack>& RoundContent::pack_for(const RotationEntry& entry) const {
    const content::RuleSet* const rule_set = library_->find_rule_set(entry.rule_set);
    return rule_set != nullptr ? rule_set->pack : library_->pack;
}

void RoundContent::announce(const std::shared_ptr<const content::ContentPack>& pack) {
    announced_ = pack->hash;
    sender_.offer(pack);
    replication_.send_to_all(encode_shared(news_of(*pack)));
}

}  // namespace farplane::match
