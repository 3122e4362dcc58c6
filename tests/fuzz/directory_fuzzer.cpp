// Datagrams to a directory, from a few addresses. Some are given a true cookie and true proofs, to reach past those.

#include <array>
#include <memory>

#include "server/directory/directory.hpp"
#include "server/directory/page.hpp"
#include "shared/net/emulation/memory_network.hpp"
#include "tests/fuzz/kit/fuzzer.hpp"

namespace farplane::fuzz {
namespace {

using namespace farplane::directory;

constexpr std::string_view token = "the token of the fleet";
constexpr std::size_t max_servers = 2;

// The bits of a frame's kind.
constexpr std::uint8_t sender_mask = 0x03;
constexpr std::uint8_t key_mask = 0x0C;
constexpr std::uint8_t proven = 0x10;
constexpr std::uint8_t with_token = 0x20;
constexpr std::uint8_t after_a_while = 0x40;

class Session {
public:
    void deliver(const Frame& frame) {
        if ((frame.kind & after_a_while) != 0) now_ += registration_lifetime / 2;
        net::DatagramSocket& sender = *peers_.at(frame.kind & sender_mask);
        std::optional<Packet> packet = decode_packet(frame.bytes);
        if (packet) require(decode_packet(encode(*packet)).has_value(), "a packet reads back");

        if (packet && (frame.kind & proven) != 0) {
            complete(*packet, sender, frame.kind);
            exchange(sender, encode(*packet));
        } else {
            require(exchange(sender, frame.bytes) <= frame.bytes.size(), "an unproven datagram is not amplified");
        }
    }

    void check_listing() {
        const DirectoryReport report = directory_.report(now_);
        require(report.registered <= max_servers, "the limit holds");
        require(parse_listing(report.catalog->json(max_servers)).servers.size() <= report.catalog->size(),
                "the listing reads");
        require(page_html(*report.catalog, "", "").find("<script") == std::string::npos, "names stay text");
    }

private:
    // Returns how many bytes the directory sent to anyone.
    std::size_t exchange(net::DatagramSocket& sender, net::ByteView bytes) {
        sender.send({main_->address()}, bytes, now_);
        directory_.step(now_);
        std::size_t sent = 0;
        for (const auto& peer : peers_) {
            while (const auto answer = peer->receive(now_)) {
                sent += answer->bytes.size();
                const Message message = decode_packet(answer->bytes).value().message;
                if (const auto* challenge = std::get_if<Challenge>(&message)) challenge_ = *challenge;
                if (const auto* introduction = std::get_if<Introduction>(&message)) ticket_ = introduction->ticket;
            }
        }
        return sent;
    }

    void complete(Packet& packet, net::DatagramSocket& sender, std::uint8_t kind) {
        exchange(sender, encode({packet.nonce, Hello{}}));
        const net::KeyPair keys = net::key_pair_from_seed(kind & key_mask);
        if (auto* announce = std::get_if<Announce>(&packet.message)) {
            announce->cookie = challenge_.cookie;
            const std::string_view shown = (kind & with_token) != 0 ? token : "";
            require(sign(*announce, packet.nonce, keys, challenge_.directory_key, shown), "the directory has a key");
        }
        if (auto* introduce = std::get_if<Introduce>(&packet.message))
            *introduce = {challenge_.cookie, keys.public_key};
        if (auto* withdraw = std::get_if<Withdraw>(&packet.message)) withdraw->key = keys.public_key;
        if (auto* punched = std::get_if<Punched>(&packet.message)) punched->ticket = ticket_;
    }

    using Socket = std::unique_ptr<net::DatagramSocket>;

    Time now_ = Time() + std::chrono::hours(1);
    net::MemoryNetwork network_;
    Socket main_ = network_.socket();
    Socket second_ = network_.socket();
    Socket probe_ = network_.socket();
    std::array<Socket, 4> peers_{network_.socket(), network_.socket({}, net::loopback_host),
                                 network_.socket({}, net::loopback_host), network_.socket({}, net::ipv6_loopback_host)};
    Directory directory_{{*main_, *second_, *probe_}, {{max_servers, 1}, std::string(token)}};
    Challenge challenge_;
    std::uint64_t ticket_ = 0;
};

}  // namespace

void try_input(net::ByteView input) {
    Session session;
    for (const Frame& frame : frames_of(input, 16)) session.deliver(frame);
    session.check_listing();
}

std::vector<net::Bytes> genuine_inputs() {
    const Description description{{"Zoë's <script>", "belt", "teams", "2.0.0", 2, 3, 16, 4}, {"Ada", "戦場"}};
    const Announce listed{.description = description, .wants_probe = true};
    const Announce elsewhere{.description = description, .advertised = net::Address{net::loopback_host, 32000}};
    net::Bytes input;
    append(input, {0, encode({1, Hello{}})});
    append(input, {proven, encode({1, listed})});
    append(input, {proven | 3, encode({1, Announce{}})});
    append(input, {proven | with_token | key_mask | 1, encode({1, elsewhere})});
    append(input, {proven | 2, encode({1, Introduce{}})});
    append(input, {proven, encode({1, Punched{}})});
    append(input, {proven | after_a_while, encode({1, Withdraw{}})});
    return {input};
}

}  // namespace farplane::fuzz
