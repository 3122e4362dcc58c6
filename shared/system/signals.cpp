#include "shared/system/signals.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace farplane::inline system {
namespace {

// A handler can reach nothing but a global.
template <Signal Which>
std::atomic<bool> raised;

template <Signal Which>
void set_flag_on(int number) {
    std::signal(number, [](int) { raised<Which> = true; });
}

}  // namespace

void catch_signal(Signal signal) {
    switch (signal) {
    case Signal::stop:
        set_flag_on<Signal::stop>(SIGINT);
        set_flag_on<Signal::stop>(SIGTERM);
        break;
    case Signal::reload: set_flag_on<Signal::reload>(SIGHUP); break;
    case Signal::drain: set_flag_on<Signal::drain>(SIGUSR1); break;
    }
}

bool take_signal(Signal signal) {
    switch (signal) {
    case Signal::stop: return raised<Signal::stop>.exchange(false);
    case Signal::reload: return raised<Signal::reload>.exchange(false);
    case Signal::drain: return raised<Signal::drain>.exchange(false);
    }
    return false;
}

void ignore_io_signals() {
    for (const int number : {SIGPIPE, SIGXFSZ, SIGTTIN}) std::signal(number, SIG_IGN);
}

}  // namespace farplane::inline system
