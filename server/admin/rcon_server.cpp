#include "server/admin/rcon_server.hpp"

#include <utility>

#include "server/admin/reply_pages.hpp"
#include "shared/system/files.hpp"

namespace farplane::admin {
namespace {

enum PacketType : std::uint32_t { response = 0, command = 2, login_response = 2, login = 3 };

constexpr std::uint32_t refused_id = 0xFFFFFFFF;
constexpr std::size_t size_field_bytes = 4;
constexpr std::size_t framing_bytes = 10;  // The id, the type and two zeros.

// The protocol's limit on a packet's size field is 4,096. Some clients apply that limit to the body instead, so their
// slightly larger requests are taken too.
constexpr std::size_t max_size_field = 4096;
constexpr std::size_t max_reply_body_bytes = max_size_field - framing_bytes;
constexpr std::size_t max_request_size_field = max_size_field + framing_bytes;
constexpr std::size_t max_request_bytes = size_field_bytes + max_request_size_field;

std::string as_lines(std::string_view text, std::string_view warning) {
    std::string lines(text);
    if (!text.empty() || warning.empty()) lines.push_back('\n');
    if (!warning.empty()) lines.append(warning).push_back('\n');
    return lines;
}

void append_packets(net::Bytes& out, std::uint32_t id, PacketType type, std::string_view body) {
    net::WireWriter writer;
    do {
        const std::string_view part = whole_characters(body, max_reply_body_bytes);
        const auto size = static_cast<std::uint32_t>(framing_bytes + part.size());
        writer.u32(size).u32(id).u32(type).raw(bytes_of(part)).u16(0);
        body.remove_prefix(part.size());
    } while (!body.empty());
    out.insert(out.end(), writer.bytes().begin(), writer.bytes().end());
}

void remove_front(net::Bytes& bytes, std::size_t count) {
    bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(count));
}

}  // namespace

RconServer::RconServer(net::Address local, std::string password, Run run, const log::Log& log)
    : listener_(local, "the RCON port"),
      password_(std::move(password)),
      gate_(password_),
      run_(std::move(run)),
      log_(log) {}

void RconServer::set_password(const std::string& password) {
    if (password == password_) return;
    password_ = password;
    gate_.set_password(password);

    // They are closed in their next turn. One of them may have asked for this, and is still owed its reply.
    for (Client& client : clients_) client.refused = true;
}

void RconServer::step(Time now, std::string_view warning) {
    finish_replies(now, warning);
    accept(now);
    ran_command_ = false;
    clients_.remove_if([&](Client& client) { return !serve(client, now); });
    // Each takes its turn at being first.
    if (ran_command_ && !clients_.empty()) clients_.splice(clients_.end(), clients_, clients_.begin());
}

void RconServer::accept(Time now) {
    auto stream = listener_.accept();
    if (!stream || !gate_.has_password()) return;
    if (clients_.size() == max_clients) {
        // Strangers make way before admins, and the old before the new.
        clients_.erase(std::ranges::min_element(
            clients_, {}, [](const Client& client) { return std::pair(client.logged_in, client.connected); }));
    }
    clients_.push_back({std::move(stream), now});
}

void RconServer::finish_replies(Time now, std::string_view warning) {
    for (Client& client : clients_) {
        if (!client.reply) continue;
        Reply& reply = *client.reply;
        if (!reply.ready_since) {
            reply.ready_since = now;
            reply.warning = warning;
        }
        if (as_lines(reply.text, reply.warning).size() <= max_reply_body_bytes) {
            send_reply(client, true);
        } else if (now - *reply.ready_since >= marker_wait) {
            send_reply(client, false);
        }
    }
}

void RconServer::send_reply(Client& client, bool whole) {
    const Reply reply = *std::exchange(client.reply, std::nullopt);
    if (whole) return append_packets(client.out, reply.id, response, as_lines(reply.text, reply.warning));
    const std::string page = as_lines(page_of(reply.text, 1, reply.command), reply.warning);
    append_packets(client.out, reply.id, response, whole_characters(page, max_reply_body_bytes));
}

// False if the connection is over.
bool RconServer::serve(Client& client, Time now) {
    if (!client.logged_in && now - client.connected > login_timeout) return false;
    if (!client.out.empty()) {
        const auto sent = client.stream->send(client.out);
        if (!sent) return false;
        remove_front(client.out, *sent);
        if (!client.out.empty()) return true;
    }
    if (client.refused) return false;
    if (ran_command_) return true;

    // A full buffer holds a whole packet, so there is room again by the next step.
    const std::size_t held = client.in.size();
    client.in.resize(max_request_bytes);
    const auto received = client.stream->receive(std::span(client.in).subspan(held));
    client.in.resize(held + received.value_or(0));

    net::WireReader reader(client.in);
    const std::size_t size = reader.u32();
    if (reader.ok() && (size < framing_bytes || size > max_request_size_field)) return false;
    net::WireReader fields(reader.raw(size));
    // A client that has only finished sending may still be waiting for its reply.
    if (!reader.ok()) return received.has_value() || client.reply.has_value();
    answer(client, {fields.u32(), fields.u32(), fields.text()}, now);
    remove_front(client.in, size_field_bytes + size);
    return true;
}

void RconServer::answer(Client& client, const Packet& packet, Time now) {
    if (packet.type == login || !client.logged_in) return log_in(client, packet, now);

    // Any packet that is sent before a long reply has come serves as its end marker.
    if (client.reply) send_reply(client, true);
    if (packet.type != command || packet.body.empty()) return append_packets(client.out, packet.id, response, "");

    ran_command_ = true;
    const Caller caller{"rcon", net::to_string(client.stream->remote())};
    client.reply = Reply{.id = packet.id, .command = std::string(packet.body), .text = run_(caller, packet.body)};
}

void RconServer::log_in(Client& client, const Packet& packet, Time now) {
    using enum net::PasswordGate::Verdict;
    const net::Address remote = client.stream->remote();
    const auto verdict = packet.type == login ? gate_.check(remote.host, packet.body, now) : wrong;
    client.logged_in = verdict == accepted;
    client.refused = !client.logged_in;
    if (client.refused) {
        log_.warning("rcon_refused", {{"address", net::to_string(remote)},
                                      {"why", verdict == wrong ? "wrong password" : "locked out"}});
    }
    append_packets(client.out, client.logged_in ? packet.id : refused_id, login_response, "");
}

}  // namespace farplane::admin
