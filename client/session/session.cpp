#include "client/session/session.hpp"

#include <fmt/core.h>

#include "client/session/content_download.hpp"
#include "client/session/counting_transport.hpp"
#include "client/session/notice_board.hpp"
#include "client/session/play.hpp"
#include "client/session/protocol_error.hpp"
#include "shared/net/secure_transport.hpp"
#include "shared/protocol/prefetch.hpp"
#include "shared/sim/rules.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;
using Cause = SessionEnd::Cause;

constexpr Duration silence_to_warn = 700ms;
constexpr Duration silence_to_reconnect = 3s;
constexpr Duration silence_while_joining = 15s;
constexpr Duration reconnect_pause = 500ms;
constexpr Duration reconnect_patience = 30s;
constexpr Duration goodbye_patience = 1s;
constexpr std::size_t max_lines_per_update = 256;

}  // namespace

struct Session::Parts {
    Parts(std::unique_ptr<CountingTransport> plain, SessionOptions chosen, ContentStore& contents, Time start)
        : counter(*plain),
          transport(std::move(plain), chosen.identity),
          options(std::move(chosen)),
          store(contents),
          now(start) {
        if (options.password.size() > max_password_bytes) {
            throw BadInput(fmt::format("the password is longer than {} bytes", max_password_bytes));
        }
        connect();
    }

    void update(Time time, const std::function<Input()>& steer) {
        prefetch(this);
        if (play) play->prefetch_for_next();
        now = time;
        chat.clear();
        samples.input_acks.clear();
        samples.snapshot_gaps.clear();
        samples.server_ticks.clear();
        try {
            while (const std::optional<TransportEvent> event = transport.poll(now)) handle(*event);
            count_snapshots_sent();
            fetch_content();
            start_next_round();
        } catch (const ProtocolError& error) {
            finish({.cause = Cause::bad_server, .why = fmt::format("the server is faulty: {}", error.what())});
        }
        watch_the_time();
        fly(steer);
        transport.flush(now);
    }

    void connect() {
        hang_up();
        server = transport.connect(options.server, now);
        last_heard = now;
    }

    // Forgets the connection. The last Sight stays, with a roster that suits its rules whatever the next one brings.
    void hang_up() {
        if (sight.roster == &board.roster) last_roster = board.roster;
        sight.roster = &last_roster;
        server.reset();
        snapshots_sent = 0;
        download.reset();
        play.reset();
        pack.reset();
        next_round.reset();
    }

    void send(ClientMessage message) {
        if (server) transport.send(*server, Channel::control, encode_message(std::move(message)));
    }

    void finish(SessionEnd how) {
        if (end) return;
        if (server) transport.drop(*server);
        hang_up();
        end = std::move(how);
        state = SessionState::ended;
    }

    void lose_link(DisconnectCause cause) {
        if (!was_welcomed) return finish({.cause = Cause::no_link, .link = cause, .why = std::string(describe(cause))});
        if (state != SessionState::reconnecting) give_up_at = now + reconnect_patience;
        state = SessionState::reconnecting;
        hang_up();
        last_heard = now;
    }

    void handle(const TransportEvent& event) {
        if (!server) return;
        if (event.kind == TransportEvent::Kind::connected) return greet();
        if (event.kind == TransportEvent::Kind::disconnected) return lose_link(event.cause);

        if (event.channel == Channel::state) {
            if (play && play->receive(event.message, now)) last_heard = now;
        } else if (event.channel == Channel::content) {
            if (!download) throw ProtocolError("content came unasked");
            totals.content_bytes += event.message.size();
            download->receive(event.message);
            last_heard = now;
        } else if (std::optional<ServerMessage> message = decode_server_message(event.message)) {
            std::visit([this](auto& held) { take(std::move(held)); }, *message);
        } else {
            throw ProtocolError("a message is malformed");
        }
    }

    void greet() {
        const PublicKey& key = transport.key(*server);
        if (key != trusted_key && options.trust && !options.trust(key)) {
            return finish({.cause = Cause::untrusted, .why = "the server's key is not trusted"});
        }
        trusted_key = key;
        last_heard = now;
        send(Hello{.instance = instance,
                   .name = clean_text(options.name, max_name_bytes),
                   .password = options.password,
                   .spectate = options.spectate});
    }

    void take(const Refused& refused) {
        const bool known = refused.refusal <= index_of(Refusal::last);
        finish({.cause = Cause::refused,
                .refusal = known ? static_cast<Refusal>(refused.refusal) : Refusal::not_admitted,
                .why = clean_text(refused.why, max_reason_bytes)});
    }

    void take(const Welcome& welcome) {
        if (play) throw ProtocolError("it welcomed the client twice");
        server_name = clean_text(welcome.server_name, max_server_name_bytes);
        player_name = clean_text(welcome.player_name, max_name_bytes);
        download.emplace(store, welcome.content_hash, welcome.content_bytes, options.always_download && !was_welcomed);
        play = std::make_unique<Play>(welcome.own_ship, totals, samples, now);
        if (state == SessionState::connecting) state = SessionState::downloading;
        was_welcomed = true;
        last_heard = now;
    }

    void take(const RoundStart& start) {
        if (!pack || !pack->content->has(start.setup.arena))
            throw ProtocolError("a round is in an arena that is not there");
        if (play->rules() || next_round) {
            options.wishes.ready = false;
        } else {
            board.roster.clear();
        }
        board.start_round(start);
        next_round = start;
    }

    // Only the last of an update's rounds is laid out, however many a server sends.
    void start_next_round() {
        if (!next_round) return;
        totals.rounds += !sight_rules || sight_rules->setup != next_round->setup;
        play->start_round(next_round->number, store.rules(*pack, next_round->setup));
        next_round.reset();
    }

    void take(Bulletin bulletin) {
        if (!pack) throw ProtocolError("news came before the content");
        board.post(std::move(bulletin), *pack->content);
    }

    void take(const Chat& said) {
        for (const ChatLine& line : said.lines) {
            if (chat.size() == max_lines_per_update) return;
            chat.push_back({line.channel, clean_text(line.speaker, max_name_bytes), line.team,
                            clean_text(line.text, max_chat_bytes)});
        }
    }

    void count_snapshots_sent() {
        if (!server) return;
        const std::uint64_t sent = counter.peer_state_count();
        totals.snapshots_sent += sent - snapshots_sent;
        snapshots_sent = sent;
    }

    void fetch_content() {
        if (!download) return;
        if (download->should_ask(now)) send(WantContent{});
        if (!download->asked()) last_heard = now;
        if (!download->pack()) return;
        pack = download->pack();
        download.reset();
        send(Enter{options.wishes});
    }

    void watch_the_time() {
        const Duration silence = now - last_heard;
        if (state == SessionState::leaving) {
            if (!transport.closing() || now >= give_up_at) finish({.cause = Cause::left, .why = "you left"});
        } else if (state == SessionState::reconnecting && now >= give_up_at) {
            finish({.cause = Cause::lost, .why = "the connection was lost, and the server has not answered since"});
        } else if (state == SessionState::reconnecting && !server) {
            if (silence >= reconnect_pause) connect();
        } else if (state == SessionState::playing && silence >= silence_to_reconnect) {
            lose_link(DisconnectCause::timed_out);
            connect();
        } else if (server && silence >= silence_while_joining) {
            lose_link(DisconnectCause::timed_out);
        }
    }

    void fly(const std::function<Input()>& steer) {
        if (!play) return;
        play->advance(now, steer);
        if (play->under_way()) {
            totals.reconnects += state == SessionState::reconnecting;
            state = SessionState::playing;
            if (sight_rules != play->rules()) look(Scope::focus);
        }
        if (const std::optional<InputPacket> packet = play->packet_due(now)) {
            std::array<std::byte, InputPacket::max_bytes> buffer;
            const ByteView bytes = encode_input_packet(*packet, buffer);
            if (!bytes.empty()) transport.send(*server, Channel::state, bytes);
        }
    }

    const Sight& look(Scope scope) {
        sight.events.clear();
        if (!play || !play->under_way()) return sight;
        if (sight_rules != play->rules()) sight_rules = play->rules();
        sight.rules = sight_rules.get();
        sight.roster = &board.roster;
        sight.round = board.status;
        if (scope != Scope::focus) sight.battle = board.battle;
        play->look(sight, scope);
        return sight;
    }

    const CountingTransport& counter;
    SecureTransport transport;
    SessionOptions options;
    ContentStore& store;
    std::uint64_t instance = secure_random();
    Time now;

    SessionState state = SessionState::connecting;
    std::optional<SessionEnd> end;
    std::optional<PublicKey> trusted_key;
    bool was_welcomed = false;
    Time last_heard;  // of progress in joining, or a snapshot that was of use
    Time give_up_at;  // on reconnecting, or on saying goodbye

    // Of the present connection.
    std::optional<PeerId> server;
    std::uint64_t snapshots_sent = 0;
    std::optional<ContentDownload> download;
    std::shared_ptr<const ContentPack> pack;
    std::unique_ptr<Play> play;
    std::optional<RoundStart> next_round;

    std::string server_name;
    std::string player_name;
    NoticeBoard board;
    std::vector<ChatLine> chat;
    Sight sight;
    std::shared_ptr<const Rules> sight_rules;
    Roster last_roster;
    SessionTotals totals;
    SessionSamples samples;
};

Session::Session(std::unique_ptr<Transport> transport, SessionOptions options, ContentStore& store, Time now)
    : parts_(std::make_unique<Parts>(std::make_unique<CountingTransport>(std::move(transport)), std::move(options),
                                     store, now)) {}

Session::~Session() = default;

void Session::update(Time now, const std::function<Input()>& steer) { parts_->update(now, steer); }

std::string Session::status() const {
    switch (parts_->state) {
    case SessionState::connecting: return "Connecting";
    case SessionState::downloading:
        return parts_->download ? fmt::format("Downloading ships and arenas: {}%", parts_->download->percent())
                                : "Joining";
    case SessionState::playing:
        return parts_->now - parts_->last_heard < silence_to_warn ? "" : "Waiting for the server";
    case SessionState::reconnecting:
        return fmt::format("Connection lost. Reconnecting for {} s more",
                           std::chrono::ceil<std::chrono::seconds>(parts_->give_up_at - parts_->now).count());
    case SessionState::leaving: return "Leaving";
    case SessionState::ended: break;
    }
    return parts_->end->why;
}

void Session::say(ChatChannel channel, std::string_view text) {
    std::string line = clean_text(text, max_chat_bytes);
    if (parts_->pack && !line.empty()) parts_->send(Say{std::min(channel, ChatChannel::team), std::move(line)});
}

void Session::wish(const Wishes& wishes) {
    parts_->options.wishes = wishes;
    if (parts_->pack) parts_->send(Wish{wishes});
}

void Session::watch(Vec3 camera, EntityId subject) {
    if (parts_->play) parts_->play->watch({camera, subject});
}

void Session::leave() {
    if (parts_->end || parts_->state == SessionState::leaving) return;
    if (parts_->server) {
        parts_->send(Goodbye{});
        parts_->transport.disconnect(*parts_->server);
    }
    parts_->hang_up();
    parts_->state = SessionState::leaving;
    parts_->give_up_at = parts_->now + goodbye_patience;
}

void Session::reconnect() {
    if (parts_->state != SessionState::playing) return;
    parts_->lose_link(DisconnectCause::timed_out);
    parts_->connect();
}

LinkQuality Session::link() const {
    LinkQuality quality = parts_->play ? parts_->play->link() : LinkQuality{};
    if (parts_->server) quality.round_trip = parts_->transport.facts(*parts_->server).round_trip;
    return quality;
}

SessionState Session::state() const { return parts_->state; }
const std::optional<SessionEnd>& Session::end() const { return parts_->end; }
bool Session::has_sight() const { return parts_->sight_rules != nullptr; }
const Sight& Session::sight(Scope scope) { return parts_->look(scope); }
const std::vector<ChatLine>& Session::chat() const { return parts_->chat; }
const std::string& Session::server_name() const { return parts_->server_name; }
const std::optional<PublicKey>& Session::server_key() const { return parts_->trusted_key; }
const std::string& Session::player_name() const { return parts_->player_name; }
const SessionTotals& Session::totals() const { return parts_->totals; }
const SessionSamples& Session::samples() const { return parts_->samples; }
TransportCounters Session::traffic() const { return parts_->transport.counters(); }

}  // namespace farplane
