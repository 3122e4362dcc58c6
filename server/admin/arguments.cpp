#include "server/admin/arguments.hpp"

#include <algorithm>
#include <utility>

#include "shared/config/quantity.hpp"
#include "shared/system/error.hpp"

namespace farplane {

std::string Arguments::next() {
    if (empty()) throw UsageError{};
    const bool quoted = rest_.starts_with('"');
    if (quoted) rest_.remove_prefix(1);
    std::string word(rest_.substr(0, rest_.find(quoted ? '"' : ' ')));
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    if (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return word;
}

void Arguments::finish() const {
    if (!empty()) throw UsageError{};
}

std::string Arguments::rest() {
    if (rest_.starts_with('"') && rest_.find('"', 1) == rest_.size() - 1) return next();
    return std::string(std::exchange(rest_, {}));
}

std::optional<Duration> Arguments::duration() {
    if (empty() || rest_.front() < '0' || rest_.front() > '9') return std::nullopt;
    const Duration length = parse_duration(next());
    if (length == Duration{}) throw BadInput("leave the time out to mean for ever");
    return length;
}

}  // namespace farplane
