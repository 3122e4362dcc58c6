#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/match/rounds/rotation.hpp"
#include "shared/content/library.hpp"
#include "shared/protocol/messages.hpp"
#include "shared/system/clock.hpp"

namespace farplane::match {

class ContentSender;
class Replication;

// Which pack each round is played with, and telling the clients when that changes.
class RoundContent {
public:
    RoundContent(std::shared_ptr<const content::Library> library, ContentSender& sender, Replication& replication);

    // What the next round is made from. After a reload, the present one is still played with an earlier library's pack.
    [[nodiscard]] const content::Library& library() const { return *library_; }

    // Finds each of the rotation's rounds anew by its names. One that is gone gives way to the library's default.
    void change_library(std::shared_ptr<const content::Library> library, Rotation& rotation);

    // Of the present round. The reference follows it from round to round.
    [[nodiscard]] const std::shared_ptr<const content::ContentPack>& pack() const { return pack_; }
    [[nodiscard]] const std::optional<content::RuleSet>& rule_set() const { return rule_set_; }

    // Call it in each update once the round is decided. It has the clients fetch the next round's pack, and returns
    // whether that round should wait for them, as it does for a few seconds at most.
    [[nodiscard]] bool prepare_for(const RotationEntry& upcoming, bool is_due, Time now);

    // Comes before the clients are told that the round starts.
    void begin_round(const RotationEntry& entry);

    // What a client must hear as it enters, since the pack may have changed after its Welcome.
    [[nodiscard]] std::optional<protocol::NextContent> news_for_newcomer() const;

    // A line of chat that says what is different about this round. Empty under the standard rules.
    [[nodiscard]] std::string briefing() const;

private:
    [[nodiscard]] const std::shared_ptr<const content::ContentPack>& pack_for(const RotationEntry& entry) const;
    void announce(const std::shared_ptr<const content::ContentPack>& pack);

    std::shared_ptr<const content::Library> library_;
    ContentSender& sender_;
    Replication& replication_;
    std::shared_ptr<const content::ContentPack> pack_;
    std::optional<content::RuleSet> rule_set_;
    std::optional<content::ContentHash> announced_;  // none for as long as there has been only one pack
    std::optional<Time> due_since_;
};

}  // namespace farplane::match
