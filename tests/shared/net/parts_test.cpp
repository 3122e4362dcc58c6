#include <fmt/format.h>
#include <gtest/gtest.h>

#include "shared/net/a2s.hpp"
#include "shared/net/emulation/link_model.hpp"
#include "shared/net/enet/enet_datagram.hpp"
#include "shared/net/enet/enet_server.hpp"
#include "shared/net/security/password_gate.hpp"
#include "shared/net/security/session_cipher.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "tests/support/platform.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::net {
namespace {

using namespace std::chrono_literals;
using namespace std::string_view_literals;
namespace fs = std::filesystem;

struct Fates {
    int lost = 0;
    int runs = 0;
    int doubled = 0;
    int overtaken = 0;
    Duration least = Duration::max();
    Duration most{};
};

constexpr int datagrams = 100000;

Fates carry_many(const LinkConditions& conditions) {
    LinkModel link(conditions, 7);
    Fates fates;
    bool lost_last = false;
    Time now;
    Time last;
    for (int i = 0; i < datagrams; ++i, now += 33ms) {
        const auto arrivals = link.carry(128, now);
        fates.lost += arrivals.empty();
        fates.runs += arrivals.empty() && !lost_last;
        lost_last = arrivals.empty();
        if (arrivals.empty()) continue;
        fates.doubled += arrivals.size() == 2;
        fates.overtaken += arrivals[0] < last;
        last = arrivals[0];
        fates.least = std::min(fates.least, last - now);
        fates.most = std::max(fates.most, last - now);
    }
    return fates;
}

TEST(LinkModel, DoesWhatItsConditionsSay) {
    const Fates plain = carry_many({.latency = 200ms, .jitter = 20ms, .loss = 0.05, .duplicate = 0.1});
    EXPECT_NEAR(plain.lost, 5000, 250);
    EXPECT_NEAR(plain.doubled, 9500, 350);
    EXPECT_EQ(plain.overtaken, 0);
    EXPECT_EQ(std::chrono::round<std::chrono::milliseconds>(plain.least), 80ms);
    EXPECT_EQ(std::chrono::round<std::chrono::milliseconds>(plain.most), 120ms);

    const Fates bursty = carry_many({.loss = 0.1, .burst = 5});
    EXPECT_NEAR(bursty.lost, 10000, 900);
    EXPECT_NEAR(static_cast<double>(bursty.lost) / bursty.runs, 5, 0.3);

    EXPECT_NEAR(carry_many({.reorder = 0.02}).overtaken, 2000, 200);
    EXPECT_EQ(carry_many({.loss = 1, .burst = 3}).lost, datagrams);
    EXPECT_EQ(carry_many({.max_datagram = 128}).lost, 0);
    EXPECT_EQ(carry_many({.max_datagram = 127}).lost, datagrams);
}

TEST(LinkModel, QueuesWhatItsBandwidthCannotCarryAndDropsTheRest) {
    LinkModel link({.bandwidth = 80'000, .queue = 250ms}, 1);
    const Time now{1h};
    for (const Duration expected : {100ms, 200ms, 300ms}) EXPECT_EQ(link.carry(1000, now).front() - now, expected);
    EXPECT_TRUE(link.carry(1000, now).empty());
    EXPECT_EQ(link.carry(1000, now + 1s).front() - now, 1100ms);
}

TEST(LinkModel, EachSettingTakesItsExampleAndRefusesNonsense) {
    LinkConditions link;
    for (const LinkSetting& setting : link_settings()) {
        setting.set(link, setting.example);
        for (const char* bad : {"", "-1", "nan", "99999h"}) EXPECT_THROW(setting.set(link, bad), BadInput) << bad;
    }
    EXPECT_EQ(link, (LinkConditions{200ms, 20ms, 0.05, 4, 0.02, 0.02, 1280, 96'000, 2s}));
}

struct Handshakes {
    explicit Handshakes(std::string_view server_prologue = "")
        : client(NoiseHandshake::Role::initiator, key_pair_from_seed(1), key_pair_from_seed(2), {}),
          server(NoiseHandshake::Role::responder, key_pair_from_seed(3), key_pair_from_seed(4),
                 bytes_of(server_prologue)) {}

    // Flips a bit in one byte of the three messages taken together, if they are that long.
    bool run(std::size_t damaged = SIZE_MAX) {
        for (int turn = 0; turn < 3; ++turn) {
            auto message = (turn == 1 ? server : client).write();
            if (damaged < message->size()) (*message)[damaged] ^= std::byte{1};
            damaged -= message->size();
            if (!(turn == 1 ? client : server).read(*message)) return false;
        }
        return true;
    }

    NoiseHandshake client;
    NoiseHandshake server;
};

// The expected values are from dissononce 0.34.3, given the same keys.
TEST(Noise, AgreesWithAnotherImplementation) {
    const auto start = [](NoiseHandshake::Role role, std::uint8_t identity, std::uint8_t ephemeral) {
        std::array<KeyBytes, 2> secrets{};
        secrets[0].fill(identity);
        secrets[1].fill(ephemeral);
        return NoiseHandshake(role, key_pair_of(secrets[0]), key_pair_of(secrets[1]), bytes_of("Farplane transport 1"));
    };
    NoiseHandshake client = start(NoiseHandshake::Role::initiator, 1, 2);
    NoiseHandshake server = start(NoiseHandshake::Role::responder, 3, 4);
    ASSERT_TRUE(server.read(*client.write()) && client.read(*server.write()) && server.read(*client.write()));
    EXPECT_EQ(to_string(PublicKey{client.transcript_hash()}),
              "98871468e291e2235c8f83fca3b0412124ede4f44a755a8d9eb009d94731fc8c");

    const auto first_message = [](const NoiseHandshake& from, Channel channel) {
        Bytes sealed;
        SessionCipher(from.split()).seal(channel, bytes_of("hi"), sealed);
        std::string hex;
        for (const std::byte byte : sealed) hex += fmt::format("{:02x}", std::to_integer<int>(byte));
        return hex;
    };
    EXPECT_EQ(first_message(client, Channel::control), "12695e852601f4743825c02bbdd639ff52c7");
    EXPECT_EQ(first_message(server, Channel::state), "0000f09273c5b28546619de91c469bb581bb6546");
}

TEST(Noise, FailsIfAnyByteOrThePrologueDiffers) {
    EXPECT_TRUE(Handshakes().run());
    EXPECT_FALSE(Handshakes("other").run());
    for (std::size_t byte = 0; byte < 32 + 96 + 64; ++byte) EXPECT_FALSE(Handshakes().run(byte)) << byte;
}

struct Cipher : testing::Test {
    Bytes seal(Channel channel) {
        Bytes sealed;
        sender.seal(channel, bytes_of("text"), sealed);
        return sealed;
    }

    SessionCipher sender{{KeyBytes{1}, KeyBytes{2}}};
    SessionCipher receiver{{KeyBytes{2}, KeyBytes{1}}};
    Bytes opened;
};

TEST_F(Cipher, TakesEachStateMessageOnceInAnyOrderAcrossTheWrapOfItsCount) {
    for (int pair = 0; pair < 70000; ++pair) {
        const Bytes first = seal(Channel::state);
        const Bytes second = seal(Channel::state);
        if (pair % 3 == 0) seal(Channel::state);
        ASSERT_EQ(receiver.open(Channel::state, second, opened), std::nullopt);
        ASSERT_EQ(receiver.open(Channel::state, first, opened), std::nullopt);
        ASSERT_EQ(receiver.open(Channel::state, first, opened), Drop::replayed);
    }
    EXPECT_NEAR(receiver.loss(), 1.0 / 7, 0.01);
}

TEST_F(Cipher, RefusesAMessageFromAnotherTurnChannelOrDirection) {
    const Bytes stale = seal(Channel::state);
    for (int i = 0; i < 65536; ++i)
        ASSERT_EQ(receiver.open(Channel::state, seal(Channel::state), opened), std::nullopt);
    EXPECT_TRUE(receiver.open(Channel::state, stale, opened));

    const Bytes control = seal(Channel::control);
    EXPECT_EQ(receiver.open(Channel::content, control, opened), Drop::forged);
    EXPECT_EQ(sender.open(Channel::control, control, opened), Drop::forged);
    EXPECT_EQ(receiver.open(Channel::control, control, opened), std::nullopt);
    EXPECT_EQ(chars_of(opened), "text");
    EXPECT_EQ(receiver.open(Channel::control, control, opened), Drop::forged);
}

TEST(Keys, AFileIsMadeOnceForItsOwnerAndNeverReplaced) {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "new/player.key";
    const PublicKey key = load_or_create_key_pair(file).public_key;
    EXPECT_TRUE(is_private(file));
    EXPECT_EQ(parse_public_key(to_string(key)), key);

    const fs::path copy = folder.write("copy.key", "\xEF\xBB\xBF\r\n" + read_file(file, 999) + "\r\n");
    EXPECT_EQ(load_or_create_key_pair(copy).public_key, key);
    EXPECT_TRUE(is_private(copy));

    for (const std::string& text : {std::string(), "farplane-secret-key 2 " + to_string(key), to_string(key)}) {
        EXPECT_THROW((void)load_or_create_key_pair(folder.write("bad.key", text)), BadInput);
        EXPECT_EQ(read_file(folder.path() / "bad.key", 999), text);
    }
}

TEST(PasswordGate, LocksOutAGuesserForAMinuteAndNobodyElse) {
    using enum PasswordGate::Verdict;
    PasswordGate gate("secret");
    const Time now;
    for (int i = 0; i < 20; ++i) EXPECT_EQ(gate.check(IpAddress::ipv4(1), "", now), wrong);
    for (int i = 0; i < 5; ++i) {
        EXPECT_EQ(gate.check(IpAddress::ipv4(1), "secret", now), accepted);
        EXPECT_EQ(gate.check(IpAddress::ipv4(1), "secre", now), wrong);
    }
    EXPECT_EQ(gate.check(IpAddress::ipv4(1), "secret", now + 59s), locked_out);
    EXPECT_EQ(gate.check(IpAddress::ipv4(2), "secret", now + 59s), accepted);
    EXPECT_EQ(gate.check(IpAddress::ipv4(1), "secret", now + 60s), accepted);
    EXPECT_EQ(PasswordGate().check(loopback_host, "anything", now), accepted);
}

TEST(EnetDatagram, RefusesWhatWouldMakeEnetAllocate) {
    const auto fragment = [](std::uint8_t count_high, std::uint8_t length) {
        WireWriter datagram;
        datagram.u16(0).u8(8).u8(1).u16(0).u16(0).u8(0).u8(length);
        datagram.u8(0).u8(count_high).u8(0).u8(2).u32(0).u32(0).u32(0);
        return datagram.raw(Bytes(length)).bytes();
    };
    const Bytes good = fragment(0, 5);
    EXPECT_TRUE(inspect_enet_datagram(good));
    EXPECT_FALSE(inspect_enet_datagram(fragment(15, 5)));
    EXPECT_FALSE(inspect_enet_datagram(fragment(0, 0)));
    for (std::size_t size = 0; size < good.size(); ++size)
        EXPECT_FALSE(inspect_enet_datagram(ByteView(good).first(size)));
}

TEST(A2s, InfoClampsItsBytesButKeepsTheTrueCounts) {
    const A2sInfo info{"Häfen", "belt", "deathmatch", "1.0", 3, 300, 1024, 2, true, 32000};
    const Bytes reply = encode(info);
    EXPECT_TRUE(
        chars_of(reply).starts_with("\xFF\xFF\xFF\xFFI\x11Häfen\0belt\0farplane\0Farplane\0\xFF\xFF\xFF\xFF\2dl\1"sv));
    EXPECT_EQ(decode_a2s_info(reply), info);
    for (std::size_t size = 0; size < reply.size(); ++size) EXPECT_FALSE(decode_a2s_info(ByteView(reply).first(size)));
    EXPECT_EQ(decode_a2s_info(encode(A2sInfo{.name = "a\x1B[2J\nb"}))->name, "a[2J b");
}

TEST(A2s, ALongReplyIsSplitUnderTheMtu) {
    const Bytes reply = encode(std::vector<A2sPlayer>(300, {"a name of 20 letters"}));
    EXPECT_EQ(reply.size(), 6U + 255 * (1 + 21 + 4 + 4));
    const auto parts = split_a2s_reply(reply, 0x80000009);
    Bytes joined;
    for (std::uint8_t index = 0; const Bytes& part : parts) {
        const Bytes header = WireWriter().u32(0xFFFFFFFE).u32(9).u8(7).u8(index++).u16(1200).bytes();
        EXPECT_TRUE(chars_of(part).starts_with(chars_of(header)));
        EXPECT_LE(part.size(), 1200U);
        joined.insert(joined.end(), part.begin() + 12, part.end());
    }
    EXPECT_EQ(joined, reply);
}

}  // namespace
}  // namespace farplane::net
