#pragma once

#include <list>

#include "server/admin/commands.hpp"
#include "shared/net/security/password_gate.hpp"
#include "shared/net/sockets/tcp_socket.hpp"

namespace farplane::admin {

// Source RCON. It never blocks, runs one command a step, and holds at most one reply for each client.
//
// The protocol has no way to say that a reply goes on in another packet. A client that can read several says so by
// sending an end marker, an empty packet, straight after its command. Any other client is sent the first page alone,
// since it would take a second packet for the reply to its next command.
class RconServer {
public:
    static constexpr std::size_t max_clients = 16;
    static constexpr Duration login_timeout = std::chrono::seconds(10);

    // How long a reply of several packets waits for the end marker, which TCP may hold back for a round trip.
    static constexpr Duration marker_wait = std::chrono::milliseconds(400);

    using Run = std::function<std::string(const Caller& caller, std::string_view line)>;

    // Throws Failure if it cannot bind.
    RconServer(net::Address local, std::string password, Run run, const log::Log& log);

    [[nodiscard]] net::Address address() const { return listener_.address(); }

    // A new password logs everyone out, and an empty one lets nobody in.
    void set_password(const std::string& password);

    // A reply goes out in the step after its command's, with that step's `warning` as a last line if there is one.
    void step(Time now, std::string_view warning = {});

private:
    struct Reply {
        std::uint32_t id = 0;
        std::string command;
        std::string text;
        std::string warning;
        std::optional<Time> ready_since;  // From the step after its command's.
    };

    struct Client {
        std::unique_ptr<net::TcpStream> stream;
        Time connected;
        bool logged_in = false;
        bool refused = false;
        net::Bytes in;
        std::optional<Reply> reply;
        net::Bytes out;
    };

    struct Packet {
        std::uint32_t id = 0;
        std::uint32_t type = 0;
        std::string_view body;
    };

    void accept(Time now);
    void finish_replies(Time now, std::string_view warning);
    static void send_reply(Client& client, bool whole);
    [[nodiscard]] bool serve(Client& client, Time now);
    void answer(Client& client, const Packet& packet, Time now);
    void log_in(Client& client, const Packet& packet, Time now);

    net::TcpListener listener_;
    std::string password_;
    net::PasswordGate gate_;
    Run run_;
    const log::Log& log_;
    std::list<Client> clients_;
    bool ran_command_ = false;
};

}  // namespace farplane::admin
