#pragma once

#include "server/script/api/context.hpp"

namespace farplane::script {

[[nodiscard]] std::span<const Property> object_properties();

// game.add_object{...}: a hard point, a vessel, a beacon or a pickup.
[[nodiscard]] Result add_object(Context& context, std::span<const Value> arguments);

// game.objects(kind, team)
[[nodiscard]] Result list_objects(Context& context, std::span<const Value> arguments);

// It vanishes, with no event.
void remove_object(Context& context, EntityId id);

// What a script calls an object's kind. Each kind of pickup has a name of its own.
[[nodiscard]] std::string_view kind_name(const sim::WorldObject& object);

}  // namespace farplane::script
