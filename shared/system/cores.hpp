#pragma once

namespace farplane::inline system {

// How many threads this process can keep busy: the cores that it may run on, or its CPU quota rounded up if that is
// less. At least 1.
[[nodiscard]] int usable_cores();

}  // namespace farplane::inline system
