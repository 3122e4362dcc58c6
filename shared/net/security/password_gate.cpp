#include "shared/net/security/password_gate.hpp"

#include <algorithm>

#include "shared/net/security/sodium_calls.hpp"
#include "shared/system/files.hpp"

namespace farplane::net {
namespace {

constexpr std::size_t max_remembered_hosts = 4096;

// Comparing digests hides the password's length too.
KeyBytes digest_of(std::string_view text) {
    KeyBytes digest{};
    crypto_hash_sha256(digest.data(), data_of(bytes_of(text)), text.size());
    return digest;
}

}  // namespace

void PasswordGate::set_password(std::string_view password) {
    has_password_ = !password.empty();
    digest_ = digest_of(password);
}

PasswordGate::Verdict PasswordGate::check(const IpAddress& host, std::string_view attempt, Time now) {
    if (!has_password_) return Verdict::accepted;
    const Cidr guesser = client_range(host);

    // A right answer does not clear the count, or a guesser could hide behind a neighbour who knows it.
    if (const auto found = guesses_.find(guesser); found != guesses_.end()) {
        if (now - found->second.last >= lockout) {
            guesses_.erase(found);
        } else if (found->second.count >= max_guesses) {
            return Verdict::locked_out;
        }
    }
    if (sodium_memcmp(digest_of(attempt).data(), digest_.data(), digest_.size()) == 0) return Verdict::accepted;
    if (attempt.empty()) return Verdict::wrong;

    guesses_[guesser] = {guesses_[guesser].count + 1, now};
    if (guesses_.size() > max_remembered_hosts) {
        guesses_.erase(std::ranges::min_element(guesses_, {}, [](const auto& entry) { return entry.second.last; }));
    }
    return Verdict::wrong;
}

}  // namespace farplane::net
