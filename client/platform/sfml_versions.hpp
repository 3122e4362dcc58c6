#pragma once

#include <SFML/Config.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>
#include <SFML/Window/VideoMode.hpp>
#include <SFML/Window/Window.hpp>
#include <optional>

// The calls that differ between SFML 2 and SFML 3. All other code uses only what the two have in common.
namespace farplane::platform::sfml {

// NativeWindow reports the keyboard, the mouse and the focus, so few of SFML's events matter.
enum class WindowEvent { closed, resized, other };

#if SFML_VERSION_MAJOR >= 3

[[nodiscard]] inline sf::Vector2u desktop_size() { return sf::VideoMode::getDesktopMode().size; }
[[nodiscard]] inline sf::VideoMode video_mode(sf::Vector2u size) { return sf::VideoMode(size); }
[[nodiscard]] inline sf::WindowHandle native_handle(const sf::Window& window) { return window.getNativeHandle(); }
[[nodiscard]] inline bool resize(sf::Texture& texture, sf::Vector2u size) { return texture.resize(size); }

[[nodiscard]] inline std::optional<WindowEvent> next_event(sf::Window& window) {
    const std::optional<sf::Event> event = window.pollEvent();
    if (!event) return std::nullopt;
    if (event->is<sf::Event::Closed>()) return WindowEvent::closed;
    if (event->is<sf::Event::Resized>()) return WindowEvent::resized;
    return WindowEvent::other;
}

#else

[[nodiscard]] inline sf::Vector2u desktop_size() {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    return {desktop.width, desktop.height};
}

[[nodiscard]] inline sf::VideoMode video_mode(sf::Vector2u size) { return {size.x, size.y}; }
[[nodiscard]] inline sf::WindowHandle native_handle(const sf::Window& window) { return window.getSystemHandle(); }
[[nodiscard]] inline bool resize(sf::Texture& texture, sf::Vector2u size) { return texture.create(size.x, size.y); }

[[nodiscard]] inline std::optional<WindowEvent> next_event(sf::Window& window) {
    sf::Event event{};
    if (!window.pollEvent(event)) return std::nullopt;
    if (event.type == sf::Event::Closed) return WindowEvent::closed;
    if (event.type == sf::Event::Resized) return WindowEvent::resized;
    return WindowEvent::other;
}

#endif

}  // namespace farplane::platform::sfml
