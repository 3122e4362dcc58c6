#include "server/settings/overrides.hpp"

namespace farplane::settings {
namespace {

// Notes what the setting is now, unless an earlier override has.
void mark_overridden(ServerSettings& settings, const Setting& setting) {
    const std::string name(setting.name);
    std::string& origin = settings.origins[name];
    settings.overridden.try_emplace(name, LoadedValue{setting.get(), origin});
    origin = "set " + name;
}

}  // namespace

void override_setting(ServerSettings& settings, const Setting& setting, const std::string& value) {
    mark_overridden(settings, setting);
    setting.set_from_words(std::span(&value, 1));
}

bool drop_override(ServerSettings& settings, const Setting& setting) {
    const std::string name(setting.name);
    const auto entry = settings.overridden.extract(name);
    if (entry.empty()) return false;
    const LoadedValue& loaded = entry.mapped();
    setting.set(loaded.values);
    if (loaded.origin.empty()) {
        settings.origins.erase(name);
    } else {
        settings.origins[name] = loaded.origin;
    }
    return true;
}

CarriedOverrides carry_overrides(ServerSettings& loaded, ServerSettings running) {
    const std::vector<Setting> before = settings_of(running);
    const std::vector<Setting> after = settings_of(loaded);
    CarriedOverrides carried;
    for (std::size_t row = 0; row < after.size(); ++row) {
        const Setting& setting = after[row];
        const auto earlier = running.overridden.find(setting.name);
        // An override that the host has since written into the file is no longer one.
        if (earlier == running.overridden.end() || setting.get() == before[row].get()) continue;
        if (setting.get() == earlier->second.values) {
            mark_overridden(loaded, setting);
            setting.set(before[row].get());
            carried.kept.emplace_back(setting.name);
        } else {
            carried.replaced.emplace_back(setting.name);
        }
    }
    return carried;
}

}  // namespace farplane::settings
