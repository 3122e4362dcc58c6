#include "shared/replay/tick_chunk.hpp"

#include <utility>

namespace farplane::replay {
namespace {

Identity identity_of(const sight::Contact& contact) {
    // Motion has the rest, but for presence, which only a live client sets.
    const auto& [id, kind, type, team, life, pose, velocity, hull, shield, flags, presence] = contact;
    return {id, kind, type, team, life, flags};
}

}  // namespace

void EntityTable::apply(const TickDelta& delta) {
    if (delta.gone.empty() && delta.changed.empty()) return;
    auto gone = delta.gone.begin();
    auto old = entries_.begin();
    const auto keep_those_before = [&](EntityId id) {
        for (; old != entries_.end() && old->identity.id < id; ++old) {
            if (gone != delta.gone.end() && *gone == old->identity.id) {
                ++gone;
            } else {
                spare_.push_back(*old);
            }
        }
    };

    spare_.clear();
    for (const Identity& identity : delta.changed) {
        keep_those_before(identity.id);
        require(spare_.empty() || spare_.back().identity.id < identity.id, "contacts are out of order");
        const bool known = old != entries_.end() && old->identity.id == identity.id;
        spare_.push_back({identity, known && old->identity.life == identity.life ? old->motion : Motion()});
        if (known) ++old;
    }
    keep_those_before(EntityId::none);
    require(gone == delta.gone.end(), "a contact leaves that was not there");
    entries_.swap(spare_);
}

void TickEncoder::begin_tick(const sight::Sight& sight, std::vector<sight::ChatLine> chat) {
    note_round(sight);
    note_roster(*sight.roster);
    note_objectives(sight);
    delta_.events = sight.events;
    delta_.chat = std::move(chat);
}

void TickEncoder::end_tick(const std::vector<sight::Contact>& contacts, const sim::Content& content) {
    note_contacts(contacts);
    RecordWriter writer(delta_bytes_);
    write_tick_delta(writer, delta_, content);
    entities_.apply(delta_);
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        entities_.entries()[i].motion.write(contacts[i], planes_, writer);
    }

    for (const sim::Event& event : delta_.events) {
        if (event.kind == sim::EventKind::kill) kills_.push_back({time_of(ticks_), event.actor, event.subject});
    }
    ++ticks_;
}

void TickEncoder::note_round(const sight::Sight& sight) {
    delta_.ticks_skipped = (sight.tick - next_tick_).count();
    next_tick_ = sight.tick + Ticks(1);
    delta_.round = ticks_ == Ticks(0) || sight.round != round_ ? std::optional(sight.round) : std::nullopt;
    round_ = sight.round;
}

void TickEncoder::note_roster(const sight::Roster& roster) {
    delta_.roster_size = roster.size();
    delta_.roster.clear();
    roster_.resize(roster.size());
    for (std::size_t i = 0; i < roster.size(); ++i) {
        if (roster[i] == roster_[i]) continue;
        roster_[i] = roster[i];
        delta_.roster.push_back({static_cast<ShipId>(i), roster[i]});
    }
}

void TickEncoder::note_objectives(const sight::Sight& sight) {
    delta_.objectives_gone.clear();
    delta_.objectives_changed.clear();
    for (const sim::Objective& old : objectives_) {
        if (!sim::find_objective(sight.objectives, old.id)) delta_.objectives_gone.push_back(old.id);
    }
    for (const sim::Objective& objective : sight.objectives) {
        const sim::Objective* const old = sim::find_objective(objectives_, objective.id);
        if (!old || *old != objective) delta_.objectives_changed.push_back(objective);
    }
    apply_objective_changes(delta_, objectives_);

    delta_.radio.reset();
    if (std::ranges::equal(sight.radio, radio_)) return;
    radio_.assign(sight.radio.begin(), sight.radio.end());
    delta_.radio = radio_;
}

void TickEncoder::note_contacts(const std::vector<sight::Contact>& contacts) {
    delta_.gone.clear();
    delta_.changed.clear();
    const std::span<const EntityTable::Entry> entries = entities_.entries();
    auto old = entries.begin();
    for (const sight::Contact& contact : contacts) {
        for (; old != entries.end() && old->identity.id < contact.id; ++old) delta_.gone.push_back(old->identity.id);
        const bool known = old != entries.end() && old->identity.id == contact.id;
        if (!known || old->identity != identity_of(contact)) delta_.changed.push_back(identity_of(contact));
        if (known) ++old;
    }
    for (; old != entries.end(); ++old) delta_.gone.push_back(old->identity.id);
}

Chunk TickEncoder::finish() && {
    Chunk chunk{ChunkType::ticks, ticks_, {Bytes()}};
    RecordWriter writer(chunk.parts.front());
    const std::size_t plane_bytes = planes_[0].size();
    number(writer, plane_bytes, 0, max_chunk_bytes);
    for (Bytes& plane : planes_) chunk.parts.push_back(std::move(plane));
    chunk.parts.push_back(std::move(delta_bytes_));
    return chunk;
}

TickDecoder::TickDecoder(Bytes record, Format format, const sim::Content& content)
    : record_(std::move(record)), content_(&content), deltas_(record_, format) {
    std::size_t plane_bytes = 0;
    number(deltas_, plane_bytes, 0, max_chunk_bytes);
    for (RecordReader& plane : planes_) plane = RecordReader(deltas_.take(plane_bytes), format);
}

void TickDecoder::next(TickDelta& delta) {
    read_tick_delta(deltas_, delta, *content_);
    next_tick_ = next_tick_ + Ticks(delta.ticks_skipped) + Ticks(1);
    for (sim::Event& event : delta.events) event.tick = tick();
    entities_.apply(delta);
    for (EntityTable::Entry& entry : entities_.entries()) entry.motion.read(planes_, deltas_);
}

void TickDecoder::list_contacts(std::vector<sight::Contact>& out) const {
    out.clear();
    for (const auto& [who, motion] : entities_.entries()) {
        out.push_back(
            {.id = who.id, .kind = who.kind, .type = who.type, .team = who.team, .life = who.life, .flags = who.flags});
        motion.show(out.back());
    }
}

}  // namespace farplane::replay
