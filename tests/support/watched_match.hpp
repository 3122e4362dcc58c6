#pragma once

#include <optional>

#include "tests/support/ai_match.hpp"

namespace farplane {

// A round flown by AI, with the Sights that a client would have of it: a roster, events and every contact.
class WatchedMatch : public AiMatch {
public:
    // Without content, it uses the built-in one.
    WatchedMatch(const sim::RoundSetup& setup, int ships, const std::shared_ptr<const sim::Content>& content = nullptr);

    // As of the last step, from one ship or for a spectator. Valid until the next call.
    [[nodiscard]] const sight::Sight& sight(std::optional<ShipId> own);

    sight::Roster roster;  // names may be changed; the rest follows the world

private:
    sight::Sight sight_;
};

}  // namespace farplane
