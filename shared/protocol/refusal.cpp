#include "shared/protocol/refusal.hpp"

namespace farplane::protocol {

std::string_view name_of(Refusal refusal) {
    switch (refusal) {
    case Refusal::version: return "version";
    case Refusal::full: return "full";
    case Refusal::spectators_full: return "spectators_full";
    case Refusal::password_needed: return "password_needed";
    case Refusal::wrong_password: return "wrong_password";
    case Refusal::locked_out: return "locked_out";
    case Refusal::not_admitted: return "not_admitted";
    case Refusal::kicked: return "kicked";
    case Refusal::abuse: return "abuse";
    case Refusal::replaced: return "replaced";
    case Refusal::restart: return "restart";
    case Refusal::busy: return "busy";
    case Refusal::shutdown: break;
    }
    return "shutdown";
}

}  // namespace farplane::protocol
