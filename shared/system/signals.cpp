#include "shared/system/signals.hpp"

#include <atomic>

namespace farplane::inline system {
namespace {

// A handler can reach nothing but a global.
std::atomic<unsigned> raised_signals;

unsigned bit_of(Signal signal) { return 1U << static_cast<unsigned>(signal); }

}  // namespace

void raise_signal(Signal signal) { raised_signals |= bit_of(signal); }

bool take_signal(Signal signal) { return (raised_signals.fetch_and(~bit_of(signal)) & bit_of(signal)) != 0; }

}  // namespace farplane::inline system
