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

// Likewise for those who have left lately, with the latest first, and only names of more than so many words.
[[nodiscard]] std::vector<const match::ClientInfo*> leavers_named_next(const AdminContext& context,
                                                                       const Arguments& arguments,
                                                                       std::size_t more_words_than = 0);

// Takes a key, an id, a whole name or a part of one. Throws BadInput rather than guess.
[[nodiscard]] match::ClientInfo take_person(const AdminContext& context, Arguments& arguments);

// The same, but also takes the whole name or the key of someone who has left lately. Their `peer` means nothing.
[[nodiscard]] match::ClientInfo take_person_or_leaver(const AdminContext& context, Arguments& arguments);

// Empty unless they are here, or have left lately.
[[nodiscard]] std::string last_name_of(const AdminContext& context, const net::PublicKey& key);

}  // namespace farplane::admin
