#include "shared/replay/tick_chunk.hpp"

#include <utility>

#include "shared/sim/rules.hpp"

namespace farplane::replay {
namespace {

Identity identity_of(const Contact& contact) {
    return {contact.id, contact.kind, contact.type, contact.team, contact.life, contact.flags};
}

}  // namespace

void Cast::apply(const TickNews& news) {
    if (news.gone.empty() && news.changed.empty()) return;
    auto gone = news.gone.begin();
    auto old = members_.begin();
    const auto keep_those_before = [&](EntityId id) {
        for (; old != members_.end() && old->identity.id < id; ++old) {
            if (gone != news.gone.end() && *gone == old->identity.id) {
                ++gone;
            } else {
                spare_.push_back(*old);
            }
        }
    };

    spare_.clear();
    for (const Identity& identity : news.changed) {
        keep_those_before(identity.id);
        require(spare_.empty() || spare_.back().identity.id < identity.id, "contacts are out of order");
        const bool known = old != members_.end() && old->identity.id == identity.id;
        spare_.push_back({identity, known && old->identity.life == identity.life ? old->motion : Motion()});
        if (known) ++old;
    }
    keep_those_before(EntityId::none);
    require(gone == news.gone.end(), "a contact leaves that was not there");
    members_.swap(spare_);
}

void TickEncoder::add(const Sight& sight, std::vector<ChatLine> chat) {
    note_round(sight);
    note_roster(*sight.roster);
    note_contacts(sight.contacts);
    news_.events = sight.events;
    news_.chat = std::move(chat);

    RecordWriter writer(news_bytes_);
    write_news(writer, news_, *sight.rules->content);
    cast_.apply(news_);
    for (std::size_t i = 0; i < sight.contacts.size(); ++i) {
        cast_.members()[i].motion.write(sight.contacts[i], planes_, writer);
    }

    for (const Event& event : sight.events) {
        if (event.kind == EventKind::kill) kills_.push_back({time_of(ticks_), event.actor, event.subject});
    }
    ++ticks_;
}

void TickEncoder::note_round(const Sight& sight) {
    news_.ticks_skipped = (sight.tick - next_tick_).count();
    next_tick_ = sight.tick + Ticks(1);
    news_.round = ticks_ == Ticks(0) || sight.round != round_ ? std::optional(sight.round) : std::nullopt;
    round_ = sight.round;
}

void TickEncoder::note_roster(const Roster& roster) {
    news_.roster_size = roster.size();
    news_.roster.clear();
    roster_.resize(roster.size());
    for (std::size_t i = 0; i < roster.size(); ++i) {
        if (roster[i] == roster_[i]) continue;
        roster_[i] = roster[i];
        news_.roster.push_back({static_cast<ShipId>(i), roster[i]});
    }
}

void TickEncoder::note_contacts(const std::vector<Contact>& contacts) {
    news_.gone.clear();
    news_.changed.clear();
    const std::span<const Cast::Member> members = cast_.members();
    auto old = members.begin();
    for (const Contact& contact : contacts) {
        for (; old != members.end() && old->identity.id < contact.id; ++old) news_.gone.push_back(old->identity.id);
        const bool known = old != members.end() && old->identity.id == contact.id;
        if (!known || old->identity != identity_of(contact)) news_.changed.push_back(identity_of(contact));
        if (known) ++old;
    }
    for (; old != members.end(); ++old) news_.gone.push_back(old->identity.id);
}

Chunk TickEncoder::finish() && {
    Chunk chunk{ChunkType::ticks, ticks_, {Bytes()}};
    RecordWriter writer(chunk.parts.front());
    const std::size_t plane_bytes = planes_[0].size();
    number(writer, plane_bytes, 0, max_chunk_bytes);
    for (Bytes& plane : planes_) chunk.parts.push_back(std::move(plane));
    chunk.parts.push_back(std::move(news_bytes_));
    return chunk;
}

TickDecoder::TickDecoder(Bytes record, const Content& content)
    : record_(std::move(record)), content_(&content), news_(record_) {
    std::size_t plane_bytes = 0;
    number(news_, plane_bytes, 0, max_chunk_bytes);
    for (RecordReader& plane : planes_) plane = RecordReader(news_.take(plane_bytes));
}

void TickDecoder::next(TickNews& news) {
    read_news(news_, news, *content_);
    next_tick_ = next_tick_ + Ticks(news.ticks_skipped) + Ticks(1);
    for (Event& event : news.events) event.tick = tick();
    cast_.apply(news);
    for (Cast::Member& member : cast_.members()) member.motion.read(planes_, news_);
}

void TickDecoder::list_contacts(std::vector<Contact>& out) const {
    out.clear();
    for (const auto& [who, motion] : cast_.members()) {
        out.push_back(
            {.id = who.id, .kind = who.kind, .type = who.type, .team = who.team, .life = who.life, .flags = who.flags});
        motion.show(out.back());
    }
}

}  // namespace farplane::replay
