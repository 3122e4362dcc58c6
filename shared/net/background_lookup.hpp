#pragma once

#include <future>
#include <optional>
#include <vector>

#include "shared/net/address.hpp"

namespace farplane::net {

// Resolves a name without holding up its owner. A look-up cannot be cancelled and may take many seconds, so it runs on
// a thread that nobody waits for, not even the destructor. An address needs no thread, and is ready at once.
class BackgroundLookup {
public:
    // Does nothing while an earlier result has not been taken.
    void start(const HostAndPort& name);

    // The result, once, when it is ready. It is empty if the name has no address.
    [[nodiscard]] std::optional<std::vector<Address>> take();

private:
    std::future<std::vector<Address>> result_;
};

}  // namespace farplane::net
