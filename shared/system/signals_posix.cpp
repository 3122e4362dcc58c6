#include <csignal>
#include <initializer_list>

#include "shared/system/signals.hpp"

namespace farplane::inline system {
namespace {

template <Signal Which>
void raise_on(int number) {
    std::signal(number, [](int) { raise_signal(Which); });
}

}  // namespace

void catch_signal(Signal signal) {
    switch (signal) {
    case Signal::stop:
        raise_on<Signal::stop>(SIGINT);
        raise_on<Signal::stop>(SIGTERM);
        break;
    case Signal::reload: raise_on<Signal::reload>(SIGHUP); break;
    case Signal::drain: raise_on<Signal::drain>(SIGUSR1); break;
    }
}

void ignore_io_signals() {
    for (const int number : {SIGPIPE, SIGXFSZ, SIGTTIN}) std::signal(number, SIG_IGN);
}

}  // namespace farplane::inline system
