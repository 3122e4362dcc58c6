#pragma once

#include <array>
#include <utility>
#include <vector>

#include "shared/replay/chunk_file.hpp"
#include "shared/replay/motion.hpp"
#include "shared/replay/tick_delta.hpp"
#include "shared/sim/round/rules.hpp"

// A chunk of ticks depends on no other, so a seek costs the same anywhere in a file of any length.

namespace farplane::replay {

// The entities that are present, by ascending id.
class EntityTable {
public:
    struct Entry {
        Identity identity;
        Motion motion;
    };

    // Throws CorruptData unless the delta lists its ids in ascending order.
    void apply(const TickDelta& delta);

    [[nodiscard]] std::span<Entry> entries() { return entries_; }
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
    std::vector<Entry> spare_;
};

// Throws Unrecordable, after which it is of no more use.
class TickEncoder {
public:
    void add(const sight::Sight& sight, std::vector<sight::ChatLine> chat) {
        begin_tick(sight, std::move(chat));
        end_tick(sight.contacts, *sight.rules->content);
    }

    // The same in two halves. The second is most of the work, and needs nothing that the Sight only borrows.
    void begin_tick(const sight::Sight& sight, std::vector<sight::ChatLine> chat);
    void end_tick(const std::vector<sight::Contact>& contacts, const sim::Content& content);

    [[nodiscard]] Ticks ticks() const { return ticks_; }
    [[nodiscard]] std::size_t bytes() const { return delta_bytes_.size() + motion_planes * planes_[0].size(); }
    [[nodiscard]] const std::vector<ReplayKill>& kills() const { return kills_; }

    [[nodiscard]] Chunk finish() &&;

private:
    void note_round(const sight::Sight& sight);
    void note_roster(const sight::Roster& roster);
    void note_objectives(const sight::Sight& sight);
    void note_contacts(const std::vector<sight::Contact>& contacts);

    Ticks ticks_{};
    Tick next_tick_;
    sim::RoundStatus round_;
    sight::Roster roster_;
    std::vector<sim::Objective> objectives_;
    std::vector<sim::RadioLine> radio_;
    EntityTable entities_;
    TickDelta delta_;
    std::vector<ReplayKill> kills_;
    std::array<Bytes, motion_planes> planes_;
    Bytes delta_bytes_;
};

// Throws CorruptData.
class TickDecoder {
public:
    // The content must outlive it.
    TickDecoder(Bytes record, Format format, const sim::Content& content);

    void next(TickDelta& delta);

    // Of the last tick that was read.
    [[nodiscard]] Tick tick() const { return next_tick_ - Ticks(1); }
    void list_contacts(std::vector<sight::Contact>& out) const;

private:
    Bytes record_;
    const sim::Content* content_;
    std::array<RecordReader, motion_planes> planes_;
    RecordReader deltas_;
    Tick next_tick_;
    EntityTable entities_;
};

}  // namespace farplane::replay
