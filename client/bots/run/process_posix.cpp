#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>

#include "client/bots/run/process.hpp"
#include "shared/system/error.hpp"

namespace farplane::bots {

void allow_sockets(std::size_t count) {
    constexpr rlim_t other_files = 32;  // open besides the sockets
    const rlim_t needed = count + other_files;
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed) return;
    const rlimit raised{needed, std::max(limit.rlim_max, needed)};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0) return;
    throw Failure(
        fmt::format("these bots need {0} open files and the hard limit is {1}: lower --count, or raise the limit "
                    "(nofile in /etc/security/limits.conf, LimitNOFILE={0} in systemd, --ulimit nofile={0} in Docker)",
                    needed, limit.rlim_max));
}

}  // namespace farplane::bots
