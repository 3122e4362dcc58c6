#include "client/app/saved_settings.hpp"

#include <utility>

#include "client/ui/settings_file.hpp"
#include "shared/sight/roster.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {

SavedSettings::SavedSettings(std::filesystem::path file, const GameOptions& options)
    : file_(std::move(file)), writes_(!options.headless) {
    try {
        loaded_ = load_settings(file_);
    } catch (const BadInput& error) {
        problem_ = printable(error.what());
        writes_ = false;
    }
    at_start_ = last_saved_ = loaded_;
    if (options.classic) at_start_.look = Look::classic;
    if (options.native) at_start_.look = Look::native;
    if (options.depth) at_start_.depth = *options.depth;
    if (options.size) at_start_.full_screen = false;
    if (const std::string name = clean_text(options.name, max_name_bytes); !name.empty()) at_start_.name = name;
}

void SavedSettings::save(Settings settings) {
    const auto unless_changed = [&](auto member) {
        if (settings.*member == at_start_.*member) settings.*member = loaded_.*member;
    };
    unless_changed(&Settings::look);
    unless_changed(&Settings::depth);
    unless_changed(&Settings::full_screen);
    unless_changed(&Settings::name);
    if (writes_ && std::exchange(last_saved_, settings) != settings) save_settings(file_, settings);
}

}  // namespace farplane
