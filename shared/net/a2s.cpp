#include "shared/net/a2s.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "shared/config/parse_number.hpp"
#include "shared/net/enet/cookie.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::net {
namespace {

constexpr std::string_view info_request_text = "Source Engine Query";
constexpr std::string_view game_folder = "farplane";
constexpr std::uint8_t source_protocol = 17;
constexpr std::uint16_t app_id = 65535;  // With 0, quakestat expects GoldSrc's split header.
constexpr std::uint8_t has_port_and_keywords = 0x80 | 0x20;
constexpr std::uint32_t split_mark = 0xFFFFFFFE;
constexpr std::size_t split_header_bytes = 12;
constexpr std::size_t max_count = 255;
constexpr std::size_t max_text_bytes = 96;

enum class Reply : std::uint8_t { challenge = 'A', players = 'D', rules = 'E', info = 'I' };

WireWriter start(auto kind) {
    WireWriter writer;
    writer.u32(connectionless_mark).u8(static_cast<std::uint8_t>(kind));
    return writer;
}

bool starts(WireReader& reader, Reply kind) {
    return reader.u32() == connectionless_mark && static_cast<Reply>(reader.u8()) == kind;
}

std::uint8_t one_byte(int count) { return static_cast<std::uint8_t>(std::clamp(count, 0, int{max_count})); }

// From "a=1,b=2".
std::string_view keyword(std::string_view keywords, std::string_view name) {
    while (!keywords.empty()) {
        const std::string_view word = keywords.substr(0, keywords.find(','));
        if (word.starts_with(name) && word.substr(name.size()).starts_with('=')) return word.substr(name.size() + 1);
        keywords.remove_prefix(std::min(word.size() + 1, keywords.size()));
    }
    return {};
}

int count_in(std::string_view text) { return config::parse_number(text, 0, UINT16_MAX).value_or(0); }

}  // namespace

Bytes encode(const A2sRequest& request) {
    WireWriter writer = start(request.query);
    if (request.query == A2sQuery::info) writer.text(info_request_text);
    return writer.u32(request.challenge).bytes();
}

Bytes encode_a2s_challenge(std::uint32_t challenge) { return start(Reply::challenge).u32(challenge).bytes(); }

Bytes encode(const A2sInfo& info) {
    WireWriter writer = start(Reply::info);
    writer.u8(source_protocol).text(info.name).text(info.arena).text(game_folder).text("Farplane").u16(app_id);
    // As in Source, the count of players includes the AI.
    writer.u8(one_byte(info.players + info.ai_ships)).u8(one_byte(info.max_players)).u8(one_byte(info.ai_ships));
    writer.u8('d').u8('l').u8(info.has_password).u8(0).text(info.version);  // Dedicated, on Linux, without VAC.
    writer.u8(has_port_and_keywords).u16(info.port);
    writer.text(fmt::format("protocol={},players={},max_players={},ai={},mode={},instance={}", info.protocol,
                            info.players, info.max_players, info.ai_ships, info.mode, info.instance));
    return writer.bytes();
}

Bytes encode(std::span<const A2sPlayer> players) {
    players = players.first(std::min(players.size(), max_count));
    WireWriter writer = start(Reply::players);
    writer.u8(static_cast<std::uint8_t>(players.size()));
    for (std::uint8_t index = 0; const A2sPlayer& player : players) {
        const float seconds = std::chrono::duration<float>(player.connected_for).count();
        writer.u8(index++).text(player.name).u32(static_cast<std::uint32_t>(player.score));
        writer.u32(std::bit_cast<std::uint32_t>(seconds));
    }
    return writer.bytes();
}

Bytes encode(std::span<const A2sRule> rules) {
    WireWriter writer = start(Reply::rules);
    writer.u16(static_cast<std::uint16_t>(rules.size()));
    for (const auto& [name, value] : rules) writer.text(name).text(value);
    return writer.bytes();
}

std::vector<Bytes> split_a2s_reply(const Bytes& reply, std::uint32_t id) {
    if (reply.size() <= max_datagram_bytes) return {reply};
    constexpr std::size_t part_bytes = max_datagram_bytes - split_header_bytes;
    constexpr std::uint32_t uncompressed = 0x7FFFFFFF;
    const std::size_t count = (reply.size() + part_bytes - 1) / part_bytes;
    std::vector<Bytes> parts;
    for (WireReader reader(reply); parts.size() < count;) {
        WireWriter part;
        part.u32(split_mark).u32(id & uncompressed).u8(static_cast<std::uint8_t>(count));
        part.u8(static_cast<std::uint8_t>(parts.size())).u16(max_datagram_bytes);
        parts.push_back(part.raw(reader.raw(std::min(part_bytes, reader.rest().size()))).bytes());
    }
    return parts;
}

std::optional<A2sRequest> decode_a2s_request(ByteView datagram) {
    WireReader reader(datagram);
    if (reader.u32() != connectionless_mark) return std::nullopt;
    A2sRequest request{.query = static_cast<A2sQuery>(reader.u8())};
    if (request.query == A2sQuery::info) {
        if (reader.text() != info_request_text) return std::nullopt;
        if (reader.rest().empty()) return request;
    } else if (request.query != A2sQuery::players && request.query != A2sQuery::rules) {
        return std::nullopt;
    }
    request.challenge = reader.u32();
    return reader.ok() ? std::optional(request) : std::nullopt;
}

std::optional<std::uint32_t> decode_a2s_challenge(ByteView datagram) {
    WireReader reader(datagram);
    if (!starts(reader, Reply::challenge)) return std::nullopt;
    const std::uint32_t challenge = reader.u32();
    return reader.ok() ? std::optional(challenge) : std::nullopt;
}

std::optional<A2sInfo> decode_a2s_info(ByteView datagram) {
    WireReader reader(datagram);
    if (!starts(reader, Reply::info) || reader.u8() != source_protocol) return std::nullopt;
    A2sInfo info;
    info.name = clean_text(reader.text(), max_text_bytes);
    info.arena = clean_text(reader.text(), max_text_bytes);
    if (reader.text() != game_folder) return std::nullopt;
    reader.text();  // The game's title.
    reader.raw(7);  // The app, the clamped counts, and the kinds of server and system.
    info.has_password = reader.u8() != 0;
    reader.u8();  // VAC.
    info.version = clean_text(reader.text(), max_text_bytes);
    if (reader.u8() != has_port_and_keywords) return std::nullopt;
    info.port = reader.u16();

    const std::string_view keywords = reader.text();
    info.protocol = count_in(keyword(keywords, "protocol"));
    info.players = count_in(keyword(keywords, "players"));
    info.max_players = count_in(keyword(keywords, "max_players"));
    info.ai_ships = count_in(keyword(keywords, "ai"));
    info.mode = clean_text(keyword(keywords, "mode"), max_text_bytes);
    info.instance = config::parse_number<std::uint32_t>(keyword(keywords, "instance"), 0, UINT32_MAX).value_or(0);
    return reader.ok() ? std::optional(info) : std::nullopt;
}

}  // namespace farplane::net
