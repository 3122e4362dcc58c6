#include "shared/directory/messages.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "shared/archive/fields.hpp"
#include "shared/net/enet/cookie.hpp"
#include "shared/net/transport.hpp"

namespace farplane::directory {
namespace {

// These follow the connectionless mark, and tell our datagrams from the cookies and queries on a game port.
constexpr std::uint8_t packet_tag = 'd';
constexpr std::uint8_t packet_version = 1;

constexpr std::size_t challenge_body_bytes = 56;

struct AddressField {
    net::Address& address;

    void serialize(auto& archive) { archive(each(address.host.bytes), address.port); }
};

// As maybe() does, for a type that is not ours to give a serialize function.
struct OptionalAddressField {
    std::optional<net::Address>& address;

    void serialize(auto& archive) {
        bool present = address.has_value();
        archive(present);
        if (present && !address) address.emplace();
        if (present) archive(AddressField{*address});
    }
};

}  // namespace

// Cereal finds these by the namespace of their types.

void serialize(BitArchive auto& archive, Description& description) {
    net::A2sInfo& info = description.info;
    const auto count = [](int& value) { return ranged<0, max_described_count>(value); };
    const auto name = [](std::string& text) { return bounded<max_player_name_bytes>(text); };
    archive(bounded<max_title_bytes>(info.name), bounded<max_title_bytes>(info.arena),
            bounded<max_keyword_bytes>(info.mode), bounded<max_keyword_bytes>(info.version), count(info.protocol),
            count(info.players), count(info.max_players), count(info.ai_ships), info.has_password, info.instance,
            bounded<max_named_players>(description.player_names, name));
}

void serialize(BitArchive auto& archive, Hello& /*hello*/) {
    std::array<std::uint8_t, challenge_body_bytes> padding{};
    archive(each(padding));
}

void serialize(BitArchive auto& archive, Challenge& challenge) {
    archive(challenge.cookie, AddressField{challenge.seen_as}, each(challenge.directory_key.bytes),
            challenge.second_port);
}

void serialize(BitArchive auto& archive, Announce& announce) {
    bool has_token = announce.token_proof.has_value();
    archive(announce.cookie, each(announce.key.bytes), maybe(announce.description),
            OptionalAddressField{announce.advertised}, announce.wants_probe, announce.direct, each(announce.key_proof),
            has_token);
    if (has_token && !announce.token_proof) announce.token_proof.emplace();
    if (has_token) archive(each(*announce.token_proof));
}

void serialize(BitArchive auto& archive, Introduce& introduce) {
    archive(introduce.cookie, each(introduce.server.bytes), introduce.attempt, introduce.knocking);
}

void serialize(BitArchive auto& archive, Withdraw& withdraw) { archive(each(withdraw.key.bytes)); }
void serialize(BitArchive auto& archive, Introduced& introduced) { archive(AddressField{introduced.server}); }
void serialize(BitArchive auto& archive, Introduction& introduction) {
    archive(AddressField{introduction.client}, introduction.ticket, introduction.attempt, introduction.knocking);
}
void serialize(BitArchive auto& archive, Punched& punched) { archive(punched.ticket); }
void serialize(BitArchive auto& archive, Refused& refused) { archive(enumerated(refused.why)); }
void serialize(BitArchive auto& /*archive*/, Registered& /*registered*/) {}
void serialize(BitArchive auto& /*archive*/, Probe& /*probe*/) {}
void serialize(BitArchive auto& /*archive*/, Punch& /*punch*/) {}

std::string_view describe(Refusal refusal) {
    switch (refusal) {
    case Refusal::unknown_server: return "that server is not registered there (it may have stopped)";
    case Refusal::bad_key_proof: return "the server's key was not proven";
    case Refusal::bad_token: return "the fleet token is missing or wrong";
    case Refusal::key_in_use: return "a server at another address has the same key (give each its own data folder)";
    case Refusal::address_limit: return "it has too many servers from this address";
    case Refusal::full: return "it is full";
    case Refusal::blocked: return "its operator has blocked this address or key";
    }
    return {};
}

net::Bytes encode(Packet packet) {
    std::array<std::byte, net::max_datagram_bytes> buffer{};
    BitWriter bits(buffer);
    WriteArchive{bits}(net::connectionless_mark, packet_tag, packet_version, packet.nonce, one_of(packet.message));
    if (bits.failed()) throw std::logic_error("a message for a directory is out of bounds");
    return {bits.written().begin(), bits.written().end()};
}

std::optional<Packet> decode_packet(net::ByteView datagram) {
    BitReader bits(datagram);
    ReadArchive archive(bits);
    std::uint32_t mark = 0;
    std::uint8_t tag = 0;
    std::uint8_t version = 0;
    archive(mark, tag, version);
    if (mark != net::connectionless_mark || tag != packet_tag || version != packet_version) return std::nullopt;

    Packet packet;
    archive(packet.nonce, one_of(packet.message));
    if (!bits.finished()) return std::nullopt;
    return packet;
}

bool sign(Announce& announce, std::uint64_t nonce, const net::KeyPair& server, const net::PublicKey& directory_key,
          std::string_view fleet_token) {
    const std::optional<ProofKey> shared = shared_proof_key(server, directory_key);
    if (!shared) return false;
    announce.key = server.public_key;
    if (announce.description) announce.description = cleaned(std::move(*announce.description));

    const net::Bytes bytes = signed_bytes(announce, nonce);
    announce.key_proof = prove(*shared, bytes);
    announce.token_proof.reset();
    if (!fleet_token.empty()) announce.token_proof = prove(token_proof_key(fleet_token, directory_key), bytes);
    return true;
}

net::Bytes signed_bytes(Announce announce, std::uint64_t nonce) {
    announce.key_proof = {};
    announce.token_proof.reset();
    return encode(Packet{nonce, std::move(announce)});
}

}  // namespace farplane::directory
