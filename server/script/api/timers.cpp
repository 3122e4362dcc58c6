#include "server/script/api/timers.hpp"

#include <algorithm>

namespace farplane::script {

TimerId Timers::add(Timer timer, std::int64_t delay) {
    // The ids wrap in a very long round, perhaps past one that is still in use.
    while (timers_.contains(TimerId{next_id_})) ++next_id_;
    timer.id = TimerId{next_id_++};
    timer.due = now_ + std::max<std::int64_t>(delay, 1);
    timers_.emplace(timer.id, timer);
    queue_.emplace(timer.due, timer.id);
    return timer.id;
}

Timer Timers::remove(TimerId id) {
    const Timer timer = timers_.extract(id).mapped();
    queue_.erase({timer.due, id});
    return timer;
}

Timer Timers::take_due() {
    Timer& timer = timers_.at(queue_.begin()->second);
    if (timer.period == 0) return remove(timer.id);
    queue_.erase(queue_.begin());
    timer.due = now_ + timer.period;
    queue_.emplace(timer.due, timer.id);
    return timer;
}

}  // namespace farplane::script
