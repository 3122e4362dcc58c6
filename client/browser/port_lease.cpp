#include "client/browser/port_lease.hpp"

#include <utility>

namespace farplane::browser {

void PortLease::granted(const Grant& grant, Time now) {
    status_ = {.state = PortMappingStatus::State::mapped, .public_address = grant.public_address};
    expires_ = grant.permanent ? Time::max() : now + length;
    next_request_ = now + length / 2;
}

void PortLease::request_failed(std::string problem, Time now) {
    if (now >= expires_) status_ = {.state = PortMappingStatus::State::failed, .problem = std::move(problem)};
    next_request_ = now + retry_interval;
}

}  // namespace farplane::browser
