#pragma once

#include <functional>
#include <optional>

#include "shared/net/security/keys.hpp"
#include "shared/text/look_alike.hpp"

namespace farplane::match {

// Whether someone may use a name that nobody in the match has. An AI has no key. It must not wait for anything.
using NameRule = std::function<bool(const Skeletons& name, const std::optional<net::PublicKey>& key)>;

}  // namespace farplane::match
