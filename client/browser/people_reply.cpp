#include "client/browser/people_reply.hpp"

#include "shared/directory/listing.hpp"
#include "shared/net/enet/cookie.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::browser {
namespace {

constexpr std::uint32_t a2s_split_mark = 0xFFFFFFFE;
constexpr std::uint8_t a2s_players_reply = 'D';

std::optional<std::vector<std::string>> decode_people(net::ByteView reply) {
    net::WireReader reader(reply);
    if (reader.u32() != net::connectionless_mark || reader.u8() != a2s_players_reply) return std::nullopt;
    std::vector<std::string> people;
    for (int left = reader.u8(); left > 0; --left) {
        reader.u8();  // The player's index.
        const std::string_view name = reader.text();
        reader.u32();  // The score.
        const bool has_been_connected = reader.u32() != 0;
        if (has_been_connected) people.push_back(clean_text(name, directory::max_player_name_bytes));
    }
    return reader.ok() ? std::optional(people) : std::nullopt;
}

}  // namespace

std::optional<std::vector<std::string>> PeopleReply::add(net::ByteView datagram) {
    net::WireReader reader(datagram);
    if (reader.u32() != a2s_split_mark) return decode_people(datagram);
    reader.u32();  // The reply's id.
    const std::uint8_t count = reader.u8();
    const std::uint8_t index = reader.u8();
    reader.u16();  // The size of a full part.
    if (!reader.ok() || index >= count) return std::nullopt;

    parts_[index].assign(reader.rest().begin(), reader.rest().end());
    if (parts_.size() < count) return std::nullopt;
    net::Bytes whole;
    for (const auto& [place, part] : parts_) whole.insert(whole.end(), part.begin(), part.end());
    return decode_people(whole);
}

}  // namespace farplane::browser
