#include <gtest/gtest.h>

#include "server/admin/rcon_server.hpp"
#include "server/admin/reply_pages.hpp"
#include "shared/system/files.hpp"
#include "tests/support/connect_tcp.hpp"

namespace farplane::admin {
namespace {

using namespace std::chrono_literals;

struct Reply {
    std::uint32_t id = 0;
    std::uint32_t type = 0;
    std::string body;

    friend bool operator==(const Reply&, const Reply&) = default;
};
using Replies = std::vector<Reply>;

constexpr std::uint32_t login = 3;
constexpr std::uint32_t command = 2;
const Replies welcome = {{1, 2, ""}};
const Replies refusal = {{0xFFFFFFFF, 2, ""}};

net::Bytes packet(std::uint32_t id, std::uint32_t type, std::string_view body) {
    return net::WireWriter()
        .u32(static_cast<std::uint32_t>(body.size() + 10))
        .u32(id)
        .u32(type)
        .text(body)
        .u8(0)
        .bytes();
}

// A command is a number, and its reply is that many bytes.
struct Rcon : testing::Test {
    std::unique_ptr<net::TcpStream> connect() {
        auto stream = connect_tcp(server.address());
        server.step(now);
        return stream;
    }

    Replies ask(const net::TcpStream& stream, net::ByteView bytes) {
        (void)stream.send(bytes);
        for (int i = 0; i < 10; ++i) server.step(now);
        net::Bytes in(65536);
        in.resize(stream.receive(in).value_or(0));
        Replies replies;
        for (net::WireReader reader(in); reader.ok() && !reader.rest().empty();) {
            net::WireReader fields(reader.raw(reader.u32()));
            replies.push_back({fields.u32(), fields.u32(), std::string(fields.text())});
        }
        return replies;
    }

    static bool is_closed(const net::TcpStream& stream) {
        net::Bytes in(1);
        return !stream.receive(in);
    }

    int commands = 0;
    Time now;
    log::Log log;
    RconServer server{{net::loopback_host, 0},
                      "secret",
                      [this](const Caller&, std::string_view line) {
                          ++commands;
                          return std::string(std::stoul(std::string(line)) - 1, 'x');
                      },
                      log};
};

TEST_F(Rcon, SplitsALongReplyAndMarksItsEnd) {
    const auto client = connect();
    EXPECT_EQ(ask(*client, packet(1, login, "secret")), welcome);
    const net::Bytes both = net::WireWriter().raw(packet(2, command, "4098")).raw(packet(3, command, "")).bytes();
    EXPECT_EQ(ask(*client, net::ByteView(both).first(7)), Replies{});
    EXPECT_EQ(ask(*client, net::ByteView(both).subspan(7)),
              (Replies{{2, 0, std::string(4086, 'x')}, {2, 0, std::string(11, 'x') + "\n"}, {3, 0, ""}}));
}

TEST_F(Rcon, AClientThatSendsNoEndMarkerGetsOnePacketForEachCommand) {
    const auto client = connect();
    ask(*client, packet(1, login, "secret"));
    EXPECT_EQ(ask(*client, packet(2, command, "4086")), (Replies{{2, 0, std::string(4085, 'x') + "\n"}}));

    EXPECT_EQ(ask(*client, packet(3, command, "4087")), Replies{});
    now += RconServer::marker_wait;
    EXPECT_EQ(ask(*client, {}),
              (Replies{{3, 0, std::string(3800, 'x') + "\n(page 1 of 2: `page 2 4087` gives the next)\n"}}));
    EXPECT_EQ(ask(*client, packet(4, command, "2")), (Replies{{4, 0, "x\n"}}));
}

TEST(ReplyPages, EndAtLineBreaksOrBetweenCharacters) {
    const std::string line(3000, 'x');
    EXPECT_EQ(page_of(line + "\n" + line + "y", 2, "bans"), line + "y\n(page 2 of 2)");
    EXPECT_EQ(page_of(std::string(page_text_bytes - 1, 'x') + "é", 2, "set"), "é\n(page 2 of 2)");
}

TEST_F(Rcon, AWarningEndsOnlyTheReplyThatWasWaiting) {
    const auto client = connect();
    ask(*client, packet(1, login, "secret"));
    (void)client->send(packet(2, command, "2"));
    while (commands == 0) server.step(now, "too early");
    server.step(now, "not saved");
    EXPECT_EQ(ask(*client, packet(3, command, "2")), (Replies{{2, 0, "x\nnot saved\n"}, {3, 0, "x\n"}}));
}

TEST_F(Rcon, RunsNothingWithoutThePasswordAndLocksOutGuessing) {
    EXPECT_EQ(ask(*connect(), packet(1, command, "5")), refusal);
    for (int i = 0; i < net::PasswordGate::max_guesses; ++i) {
        EXPECT_EQ(
            ask(*connect(), net::WireWriter().raw(packet(1, login, "guess")).raw(packet(2, command, "5")).bytes()),
            refusal);
    }
    EXPECT_EQ(ask(*connect(), packet(1, login, "secret")), refusal);
    now += net::PasswordGate::lockout;
    const auto client = connect();
    EXPECT_EQ(ask(*client, packet(1, login, "secret")), welcome);

    server.set_password("");
    EXPECT_EQ(ask(*client, packet(2, command, "1")), Replies{});
    EXPECT_TRUE(is_closed(*client));
    EXPECT_EQ(ask(*connect(), packet(1, login, "")), Replies{});
    EXPECT_EQ(commands, 0);
}

TEST_F(Rcon, StrangersNeitherLingerNorCrowdOutAnAdmin) {
    const auto admin = connect();
    ask(*admin, packet(1, login, "secret"));
    std::vector<std::unique_ptr<net::TcpStream>> strangers;
    for (std::size_t i = 0; i < 2 * RconServer::max_clients; ++i, now += 1ms) strangers.push_back(connect());
    EXPECT_TRUE(is_closed(*strangers.front()));
    ask(*strangers[20], net::WireWriter().u32(0x7FFFFFFF).bytes());
    EXPECT_TRUE(is_closed(*strangers[20]));

    now += RconServer::login_timeout;
    EXPECT_EQ(ask(*admin, packet(2, command, "2")), (Replies{{2, 0, "x\n"}}));
    EXPECT_TRUE(is_closed(*strangers.back()));
}

TEST_F(Rcon, AClientThatDoesNotReadHoldsUpOnlyItself) {
    const auto slow = connect();
    const auto other = connect();
    ask(*slow, packet(1, login, "secret"));
    ask(*other, packet(1, login, "secret"));
    for (int i = 0; i < 100; ++i) (void)slow->send(packet(2, command, "1000000"));
    for (int i = 0; i < 200; ++i) server.step(now);
    EXPECT_LT(commands, 50);
    EXPECT_EQ(ask(*other, packet(2, command, "2")), (Replies{{2, 0, "x\n"}}));
}

}  // namespace
}  // namespace farplane::admin
