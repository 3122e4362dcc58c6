#pragma once

#include <string>
#include <vector>

#include "server/admin/arguments.hpp"
#include "server/admin/commands.hpp"

// How a command says whom it means.
namespace farplane::admin {

// "#3", as `status` shows it.
[[nodiscard]] std::string id_of(const match::ClientInfo& person);

// Those whose whole name, or one that looks like it, comes next. Names may hold spaces, and may look like ids or
// addresses.
[[nodiscard]] std::vector<const match::ClientInfo*> people_named_next(const match::Match& match,
                                                                      const Arguments& arguments);

// Takes a key, an id, a whole name or a part of one. Throws BadInput rather than guess.
[[nodiscard]] match::ClientInfo take_person(const AdminContext& context, Arguments& arguments);

}  // namespace farplane::admin
