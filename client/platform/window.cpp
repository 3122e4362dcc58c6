#include "client/platform/window.hpp"

#include <fmt/format.h>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/System/Err.hpp>
#include <SFML/Window/Clipboard.hpp>
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <ostream>
#include <utility>

#include "client/input/refocus_filter.hpp"
#include "client/platform/display.hpp"
#include "client/platform/native_window.hpp"
#include "client/platform/sfml_versions.hpp"
#include "shared/system/error.hpp"

namespace farplane::platform {
namespace {

render::Size desktop_size() {
    const sf::Vector2i size(sfml::desktop_size());
    return {size.x, size.y};
}

sf::Vector2u to_sfml(render::Size size) { return sf::Vector2u(sf::Vector2i(size.width, size.height)); }

// The largest 16:9 window, in steps of 180 rows, that leaves a sixth of the desktop free.
render::Size comfortable_size() {
    constexpr render::Size step{320, 180};
    const render::Size desktop = desktop_size();
    constexpr int min_steps = 2;
    const render::Size usable{desktop.width * 5 / 6, desktop.height * 5 / 6};
    const int fitting = std::min(usable.width / step.width, usable.height / step.height);
    const int steps = std::max(fitting, min_steps);
    return {step.width * steps, step.height * steps};
}

bool asks_to_paste(const input::KeyEvent& key, const input::KeyboardLayout& layout) {
    const bool is_control_v = key.control && layout.as_shortcut(key.key) == input::Key::v;
    return key.down && (is_control_v || (key.shift && key.key == input::Key::insert));
}

std::string clipboard_text() {
    const auto text = sf::Clipboard::getString().toUtf8();
    return {text.begin(), text.end()};
}

}  // namespace

struct Window::State {
    sf::RenderWindow window;
    sf::Texture texture;
    sf::Transform window_to_frame;
    std::optional<NativeWindow> native;
    input::RefocusFilter refocus_filter;
    input::KeyboardLayout layout;

    render::Size windowed_size;
    bool size_is_new = false;
    bool full_screen = false;
    bool vertical_sync = false;
    bool focused = true;
    bool shows_cursor = true;

    void open(const std::string& title) {
        window.create(sfml::video_mode(to_sfml(windowed_size)), sf::String::fromUtf8(title.begin(), title.end()));
        if (!window.isOpen()) throw Failure("cannot open a window");
        // The handle is a number on X11 and a pointer on Windows.
        native.emplace(std::bit_cast<std::uintptr_t>(sfml::native_handle(window)));
        window.setVerticalSyncEnabled(false);
        // Where no window manager places it, SFML 2.5 centres it in height by the desktop's width.
        const int spare = desktop_size().height - windowed_size.height;
        if (const sf::Vector2i at = window.getPosition(); spare >= 0 && at.y > spare) {
            window.setPosition({at.x, spare / 2});
        }
    }

    void resize(render::Size size) {
        if (full_screen || size == windowed_size) return;
        windowed_size = size;
        size_is_new = true;
    }

    [[nodiscard]] input::PointerPosition in_frame(input::PointerPosition in_window) const {
        const sf::Vector2f pixel(sf::Vector2i(in_window.x, in_window.y));
        const sf::Vector2f at = window_to_frame.transformPoint(pixel);
        return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
    }

    void pass_on(input::InputEvent event, std::vector<input::InputEvent>& events) {
        if (!refocus_filter.passes(event)) return;
        if (auto* move = std::get_if<input::PointerEvent>(&event)) move->at = in_frame(move->at);
        if (auto* click = std::get_if<input::MouseButtonEvent>(&event)) click->at = in_frame(click->at);
        if (const auto* focus = std::get_if<input::FocusEvent>(&event)) focused = focus->focused;
        if (const auto* change = std::get_if<input::LayoutEvent>(&event)) layout = change->layout;
        events.push_back(event);
        if (const auto* key = std::get_if<input::KeyEvent>(&event); key && asks_to_paste(*key, layout)) {
            events.emplace_back(input::PasteEvent{clipboard_text()});
        }
    }
};

render::Size fitted_to_desktop(render::Size size) {
    require_display();
    const render::Size desktop = desktop_size();
    return {std::min(size.width, desktop.width), std::min(size.height, desktop.height)};
}

Window::Window(const std::string& title, std::optional<render::Size> size, bool full_screen) {
    require_display();
    // SFML remarks on harmless things, such as a driver without vertical sync. Real failures are checked for.
    sf::err().rdbuf(nullptr);
    state_ = std::make_unique<State>();
    state_->windowed_size = size ? *size : comfortable_size();
    state_->open(title);
    set_full_screen(full_screen);
}

Window::~Window() = default;

render::Size Window::size() const {
    const sf::Vector2i size(state_->window.getSize());
    return {size.x, size.y};
}

std::optional<render::Size> Window::take_new_size() {
    return std::exchange(state_->size_is_new, false) ? std::optional(state_->windowed_size) : std::nullopt;
}

bool Window::is_hidden() const { return state_->native->is_hidden(); }

std::vector<input::InputEvent> Window::poll() {
    std::vector<input::InputEvent> events;
    state_->refocus_filter.begin_frame(Clock::now());
    for (input::InputEvent& event : state_->native->poll()) state_->pass_on(std::move(event), events);
    while (const std::optional<sfml::WindowEvent> event = sfml::next_event(state_->window)) {
        if (event == sfml::WindowEvent::closed) events.emplace_back(input::CloseEvent{});
        if (event == sfml::WindowEvent::resized) state_->resize(size());
    }
    return events;
}

void Window::show(const render::RgbaImage& picture, render::Size shown) {
    State& state = *state_;
    const sf::Vector2u pixels = to_sfml(picture.size);
    if (state.texture.getSize() != pixels && !sfml::resize(state.texture, pixels)) {
        throw Failure(fmt::format("the graphics driver cannot show a frame of {}x{}", pixels.x, pixels.y));
    }
    state.texture.update(picture.bytes.data());

    const sf::Vector2i room(state.window.getSize());
    sf::Sprite sprite(state.texture);
    sprite.setPosition(sf::Vector2f((room - sf::Vector2i(shown.width, shown.height)) / 2));
    sprite.setScale({static_cast<float>(shown.width) / static_cast<float>(pixels.x),
                     static_cast<float>(shown.height) / static_cast<float>(pixels.y)});
    state.window_to_frame = sprite.getInverseTransform();
    state.window.setView(sf::View(sf::FloatRect({}, sf::Vector2f(room))));
    state.window.clear();
    state.window.draw(sprite, sf::BlendNone);
    state.window.display();
}

void Window::set_full_screen(bool full_screen) {
    if (std::exchange(state_->full_screen, full_screen) != full_screen) state_->native->set_full_screen(full_screen);
}

void Window::set_vertical_sync(bool on) {
    if (std::exchange(state_->vertical_sync, on) != on) state_->window.setVerticalSyncEnabled(on);
}

void Window::call_while_stalled(const std::function<void()>& step) { state_->native->call_while_stalled(step); }

void Window::set_typing(bool typing) { state_->native->set_typing(typing); }

void Window::keep_screen_awake() { state_->native->keep_screen_awake(); }

void Window::capture_pointer(bool captured) {
    const bool shows_cursor = !captured || !state_->focused;
    if (std::exchange(state_->shows_cursor, shows_cursor) != shows_cursor) {
        state_->window.setMouseCursorVisible(shows_cursor);
    }
    state_->native->capture_pointer(captured);
}

void Window::copy_to_clipboard(std::string_view text) {
    sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
}

}  // namespace farplane::platform
