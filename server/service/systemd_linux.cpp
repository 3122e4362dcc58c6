#include <systemd/sd-daemon.h>

#include "server/service/process.hpp"

namespace farplane::service {

void notify_systemd(const std::string& state) { sd_notify(0, state.c_str()); }

}  // namespace farplane::service
