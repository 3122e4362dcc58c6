#pragma once

#include <memory>

#include "shared/net/emulation/delay_line.hpp"

namespace farplane::net {

// Another socket, behind a bad link in each direction. Datagrams move on only during calls, so call `receive` at every
// step.
class ImpairedSocket final : public DatagramSocket {
public:
    ImpairedSocket(std::unique_ptr<DatagramSocket> inner, const LinkConditions& conditions, std::uint64_t seed);

    [[nodiscard]] std::optional<Datagram> receive(Time now) override;
    void send(const Route& route, ByteView bytes, Time now) override;
    [[nodiscard]] Address address() const override { return inner_->address(); }

private:
    void begin_step(Time now);
    void send_what_is_due(Time now);
    [[nodiscard]] Time horizon(Time now) const;

    std::unique_ptr<DatagramSocket> inner_;
    LinkModel up_;
    LinkModel down_;
    DelayLine outgoing_;
    DelayLine incoming_;
    Time last_step_;
    Duration step_length_{};
};

}  // namespace farplane::net
