#include "client/app/saved_settings.hpp"

#include <utility>

#include "client/ui/settings_file.hpp"
#include "shared/sight/roster.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {

SavedSettings::SavedSettings(std::filesystem::path file, const GameOptions& options)
    : file_(std::move(file)), writes_(!options.headless) {
    try {
        at_start_ = load_settings(file_);
    } catch (const BadInput& error) {
        problem_ = printable(error.what());
        writes_ = false;
    }
    if (options.classic) at_start_.look = Look::classic;
    if (options.native) at_start_.look = Look::native;
    if (options.depth) at_start_.depth = *options.depth;
    if (options.size) at_start_.full_screen = false;
    if (const std::string name = clean_text(options.name, max_name_bytes); !name.empty()) at_start_.name = name;
    last_saved_ = at_start_;
}

void SavedSettings::save(const Settings& settings) {
    if (!writes_ || settings == last_saved_) return;
    Settings merged = load_settings(file_);
    for (const SettingField& field : setting_fields()) {
        if (field.get(settings) != field.get(last_saved_)) field.set(merged, field.get(settings));
    }
    const auto take_if_changed = [&](auto member) {
        if (settings.*member != last_saved_.*member) merged.*member = settings.*member;
    };
    take_if_changed(&Settings::name);
    take_if_changed(&Settings::ship);
    take_if_changed(&Settings::bindings);
    take_if_changed(&Settings::axes);
    take_if_changed(&Settings::favourites);
    take_if_changed(&Settings::recent);
    take_if_changed(&Settings::lists);
    if (settings.game.arena != last_saved_.game.arena) merged.game.arena = settings.game.arena;
    save_settings(file_, merged);
    last_saved_ = settings;
}

}  // namespace farplane
