#pragma once

#include <map>
#include <string_view>

#include "shared/net/address.hpp"
#include "shared/net/security/keys.hpp"
#include "shared/system/clock.hpp"

namespace farplane::net {

// Checks a password in constant time, and locks out a host that keeps guessing.
class PasswordGate {
public:
    static constexpr int max_guesses = 5;
    static constexpr Duration lockout = std::chrono::minutes(1);  // From the last guess that was judged.

    enum class Verdict { accepted, wrong, locked_out };

    explicit PasswordGate(std::string_view password = {}) { set_password(password); }

    // An empty password accepts everyone.
    void set_password(std::string_view password);
    [[nodiscard]] bool has_password() const { return has_password_; }

    // An empty attempt is wrong, but is not a guess: it is how a player learns that there is a password.
    [[nodiscard]] Verdict check(const IpAddress& host, std::string_view attempt, Time now);

private:
    struct Guesses {
        int count = 0;
        Time last;
    };

    bool has_password_ = false;
    KeyBytes digest_{};
    std::map<Cidr, Guesses> guesses_;  // by client_range
};

}  // namespace farplane::net
