#pragma once

#include <array>
#include <vector>

#include "shared/replay/chunk_file.hpp"
#include "shared/replay/motion.hpp"
#include "shared/replay/tick_news.hpp"

// A chunk of ticks depends on no other, so a seek costs the same anywhere in a file of any length.

namespace farplane::replay {

// The entities that are present, by ascending id.
class Cast {
public:
    struct Member {
        Identity identity;
        Motion motion;
    };

    // Throws Damage unless the news lists its ids in ascending order.
    void apply(const TickNews& news);

    [[nodiscard]] std::span<Member> members() { return members_; }
    [[nodiscard]] std::span<const Member> members() const { return members_; }

private:
    std::vector<Member> members_;
    std::vector<Member> spare_;
};

class TickEncoder {
public:
    void add(const Sight& sight, std::vector<ChatLine> chat);

    [[nodiscard]] Ticks ticks() const { return ticks_; }
    [[nodiscard]] std::size_t bytes() const { return news_bytes_.size() + motion_planes * planes_[0].size(); }
    [[nodiscard]] const std::vector<ReplayKill>& kills() const { return kills_; }

    [[nodiscard]] Chunk finish() &&;

private:
    void note_round(const Sight& sight);
    void note_roster(const Roster& roster);
    void note_contacts(const std::vector<Contact>& contacts);

    Ticks ticks_{};
    Tick next_tick_;
    RoundStatus round_;
    Roster roster_;
    Cast cast_;
    TickNews news_;
    std::vector<ReplayKill> kills_;
    std::array<Bytes, motion_planes> planes_;
    Bytes news_bytes_;
};

// Throws Damage.
class TickDecoder {
public:
    // The content must outlive it.
    TickDecoder(Bytes record, const Content& content);

    void next(TickNews& news);

    // Of the last tick that was read.
    [[nodiscard]] Tick tick() const { return next_tick_ - Ticks(1); }
    void list_contacts(std::vector<Contact>& out) const;

private:
    Bytes record_;
    const Content* content_;
    std::array<RecordReader, motion_planes> planes_;
    RecordReader news_;
    Tick next_tick_;
    Cast cast_;
};

}  // namespace farplane::replay
