#include <gtest/gtest.h>

#include "shared/content/library.hpp"
#include "shared/protocol/input_packet.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/raw_peer.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;

struct ModifiedClient : testing::Test {
    void SetUp() override {
        rig.after_server = [&] {
            if (each_tick) each_tick();
            cheat.update(rig.now);
        };
        cheat.transport.connect(std::array{MatchRig::address}, rig.now);
        ASSERT_TRUE(rig.run_until([&] { return cheat.peer.has_value(); }));
    }

    void enter() {
        cheat.say(protocol::Hello{.name = "Cheat"});
        cheat.say(protocol::Enter{});
        ASSERT_TRUE(rig.run_until([&] { return rig.match.world().has(ship) && own().status.alive; }));
    }

    void send_inputs(const sim::Input& input, Ticks ahead) {
        protocol::InputPacket packet{.input_count = protocol::InputPacket::max_inputs,
                                     .first_tick = protocol::low_bits_of(rig.match.tick() + ahead)};
        packet.inputs.fill(input);
        std::array<std::byte, protocol::InputPacket::max_bytes> buffer{};
        cheat.send(net::Channel::state, protocol::encode_input_packet(packet, buffer));
    }

    [[nodiscard]] protocol::Refused refusal() const {
        for (const auto& bytes : cheat.heard[index_of(net::Channel::control)]) {
            const std::optional<protocol::ServerMessage> message = protocol::decode_server_message(bytes);
            if (const auto* refused = std::get_if<protocol::Refused>(&*message)) return *refused;
        }
        return {.refusal = 255};
    }

    [[nodiscard]] const sim::Ship& own() const { return rig.match.world()[ship]; }
    [[nodiscard]] std::uint64_t counted(Offence offence) const { return rig.match.counters().count(offence); }

    MatchRig rig;
    RawPeer cheat{rig.network.client()};
    ShipId ship{};
    std::function<void()> each_tick;
};

TEST_F(ModifiedClient, OfAnotherVersionIsToldBoth) {
    cheat.send(net::Channel::control, std::array{std::byte{0}, std::byte{0x39}, std::byte{0x30}, std::byte{0xAB}});
    rig.run(1s);
    EXPECT_EQ(refusal().refusal, index_of(protocol::Refusal::version));
    EXPECT_TRUE(refusal().why.starts_with("the server speaks protocol " + std::to_string(protocol::protocol_version)));
    EXPECT_TRUE(refusal().why.ends_with("this client speaks protocol 12345: the server needs an update"));
}

TEST_F(ModifiedClient, CannotSkipTheHello) {
    cheat.say(protocol::Enter{});
    cheat.say(protocol::WantContent{});
    cheat.say(protocol::Say{.text = "boo"});
    rig.run(1s);
    EXPECT_EQ(counted(Offence::malformed), 3U);
    EXPECT_TRUE(rig.match.people().empty());
    EXPECT_TRUE(cheat.heard[index_of(net::Channel::content)].empty());
}

TEST_F(ModifiedClient, CannotHoldASeatWithoutEntering) {
    cheat.say(protocol::Hello{});
    rig.run(30s);
    EXPECT_EQ(refusal().why, "joining took too long");
    EXPECT_EQ(rig.match.roster().front().seat, sight::SeatState::empty);
}

TEST_F(ModifiedClient, CannotWaitOutsideUntilItsBanIsPast) {
    struct Door : MatchObserver {
        void on_arrival(const ClientInfo& /*person*/, Admission& admission) override { admission.refusal = ban; }
        std::string ban;
    } door;
    rig.match.add_observer(door);
    cheat.say(protocol::Hello{});
    rig.run(1s);
    door.ban = "banned";
    cheat.say(protocol::Enter{});
    rig.run(1s);
    EXPECT_EQ(refusal().why, "banned");
}

TEST_F(ModifiedClient, GetsTheContentOnce) {
    cheat.say(protocol::Hello{});
    for (int i = 0; i < 3; ++i) {
        cheat.say(protocol::WantContent{rig.match.library().pack->hash});
        cheat.say(protocol::WantContent{rig.match.library().rule_sets.front().pack->hash});
        rig.run(2s);
    }
    std::size_t bytes = 0;
    for (const auto& piece : cheat.heard[index_of(net::Channel::content)]) bytes += piece.size();
    const auto welcome = protocol::decode_server_message(cheat.heard[index_of(net::Channel::control)].front());
    EXPECT_EQ(bytes, std::get<protocol::Welcome>(*welcome).content_bytes);
}

TEST_F(ModifiedClient, FiresNoFasterWithTenTimesTheInputs) {
    enter();
    each_tick = [&] { send_inputs({.fire = true}, Ticks(1)); };
    const Tick start = rig.match.tick();
    rig.run(3s);
    const sim::Content& content = *rig.match.rules().content;
    EXPECT_NEAR(own().shots, (rig.match.tick() - start) / content[content[ClassId{}].guns[0]].reload, 1);
}

TEST_F(ModifiedClient, LosesInputsFromTheFarFuture) {
    enter();
    each_tick = [&] { send_inputs({.fire = true}, Ticks(40)); };
    rig.run(2s);
    EXPECT_EQ(own().shots, 0U);
    EXPECT_GT(counted(Offence::future_input), 100U);
}

TEST_F(ModifiedClient, CannotSeeFurtherBackThanItsLinkExplains) {
    enter();
    each_tick = [&] { send_inputs({.view_lag = sim::max_view_lag}, Ticks(1)); };
    rig.run(10s);
    EXPECT_LE(own().input.view_lag, Ticks(15));
    EXPECT_GT(counted(Offence::view_lag), 0U);
}

TEST_F(ModifiedClient, LetsGoOfTheTriggerWhenItFallsSilent) {
    enter();
    send_inputs({.fire = true}, Ticks(2));
    rig.run(300ms);
    EXPECT_TRUE(own().input.fire);
    rig.run(600ms);
    EXPECT_FALSE(own().input.fire);
}

TEST_F(ModifiedClient, IsSentOffForSendingJunkAndTheOthersPlayOn) {
    enter();
    const RigPlayer& honest = rig.join("Honest");
    Random random(9);
    each_tick = [&] {
        std::vector<std::byte> junk(1 + random.below(40));
        for (std::byte& byte : junk) byte = static_cast<std::byte>(random.next());
        junk.front() |= std::byte{8};
        cheat.send(net::Channel::state, junk);
        cheat.send(net::Channel::control, junk);
    };
    rig.run(5s);
    EXPECT_EQ(refusal().refusal, index_of(protocol::Refusal::abuse));
    EXPECT_GT(counted(Offence::malformed), 100U);
    EXPECT_TRUE(honest.playing());
    EXPECT_EQ(rig.match.world().players(), 1);
}

TEST_F(ModifiedClient, GetsFiveLinesOfAFloodThroughAndNoControlCharacters) {
    enter();
    const RigPlayer& honest = rig.join("Honest");
    for (int i = 0; i < 300; ++i) cheat.say(protocol::Say{.text = "spam\x1b[2J\xFF"});
    rig.run(2s);
    ASSERT_EQ(honest.chat.size(), 5U);
    EXPECT_EQ(honest.chat.front().text, "spam[2J\uFFFD");
    EXPECT_EQ(refusal().refusal, index_of(protocol::Refusal::abuse));
}

TEST_F(ModifiedClient, GetsTheFirstClassForOneThatIsNotThere) {
    enter();
    cheat.say(protocol::SetChoices{{.ship_class = ClassId{31}}});
    rig.run(1s);
    EXPECT_EQ(rig.match.roster().front().ship_class, ClassId{});
}

}  // namespace
}  // namespace farplane::match
