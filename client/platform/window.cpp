#include "client/platform/window.hpp"

#include <fmt/format.h>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/System/Err.hpp>
#include <SFML/Window/Clipboard.hpp>
#include <SFML/Window/Event.hpp>
#include <algorithm>
#include <bitset>
#include <cmath>
#include <ostream>
#include <utility>

#include "client/platform/display.hpp"
#include "shared/system/error.hpp"

namespace farplane::platform {
namespace {

static_assert(sf::Keyboard::KeyCount == input::key_count && sf::Keyboard::Space == static_cast<int>(input::Key::space));
static_assert(sf::Joystick::Count == input::max_joysticks && sf::Joystick::AxisCount == input::joystick_axes);

constexpr double sfml_axis_range = 100;

using Events = std::vector<input::InputEvent>;

// The largest 16:9 window, in steps of 180 rows, that leaves a sixth of the desktop free.
render::Size comfortable_size() {
    constexpr render::Size step{320, 180};
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    constexpr int min_steps = 2;
    const render::Size usable{static_cast<int>(desktop.width * 5 / 6), static_cast<int>(desktop.height * 5 / 6)};
    const int fitting = std::min(usable.width / step.width, usable.height / step.height);
    const int steps = std::max(fitting, min_steps);
    return {step.width * steps, step.height * steps};
}

void report_joystick(unsigned slot, Events& events) {
    const sf::Joystick::Identification identity = sf::Joystick::getIdentification(slot);
    const auto name = identity.name.toUtf8();
    events.emplace_back(
        input::JoystickPlugEvent{.slot = static_cast<int>(slot),
                                 .model = fmt::format("{:04x}:{:04x}", identity.vendorId, identity.productId),
                                 .name = {name.begin(), name.end()}});
    for (int number = 0; number < input::joystick_axes; ++number) {
        const auto axis = static_cast<sf::Joystick::Axis>(number);
        if (!sf::Joystick::hasAxis(slot, axis)) continue;
        events.emplace_back(input::JoystickAxisEvent{static_cast<int>(slot), number,
                                                     sf::Joystick::getAxisPosition(slot, axis) / sfml_axis_range});
    }
}

}  // namespace

struct Window::State {
    std::string title;
    render::Size windowed_size;
    bool full_screen = false;
    sf::RenderWindow window;
    sf::Texture texture;
    sf::Sprite sprite;
    Events events;

    std::bitset<input::key_count> held_keys;
    bool focused = true;
    bool wants_pointer = false;
    bool has_pointer = false;
    bool recentring = false;
    std::optional<sf::Vector2i> pointer;
    float wheel = 0;

    void open() {
        const sf::VideoMode windowed(static_cast<unsigned>(windowed_size.width),
                                     static_cast<unsigned>(windowed_size.height));
        window.create(full_screen ? sf::VideoMode::getDesktopMode() : windowed,
                      sf::String::fromUtf8(title.begin(), title.end()),
                      full_screen ? sf::Style::Fullscreen : sf::Style::Default);
        if (!window.isOpen()) throw Failure("cannot open a window");
        window.setVerticalSyncEnabled(false);
        // Where no window manager places it, SFML 2.5 centres it in height by the desktop's width.
        const int spare = static_cast<int>(sf::VideoMode::getDesktopMode().height) - windowed_size.height;
        if (const sf::Vector2i at = window.getPosition(); !full_screen && spare >= 0 && at.y > spare) {
            window.setPosition({at.x, spare / 2});
        }
        has_pointer = false;
    }

    [[nodiscard]] sf::Vector2i centre() const { return sf::Vector2i(window.getSize()) / 2; }

    [[nodiscard]] input::PointerPosition in_frame(int x, int y) const {
        const sf::Vector2f at = sprite.getInverseTransform().transformPoint(sf::Vector2f(sf::Vector2i(x, y)));
        return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
    }

    void update_capture() {
        if (has_pointer == (wants_pointer && focused)) return;
        has_pointer = !has_pointer;
        window.setMouseCursorVisible(!has_pointer);
        window.setMouseCursorGrabbed(has_pointer);
        pointer.reset();
        if (has_pointer) recentre();
    }

    void recentre() {
        recentring = true;
        sf::Mouse::setPosition(centre(), window);
    }

    // Recentring makes a move event of its own, behind any that were already queued. That one is not the player's.
    void move_pointer(sf::Vector2i to) {
        const sf::Vector2i from = std::exchange(pointer, to).value_or(to);
        if (to == centre() && std::exchange(recentring, false)) return;
        events.emplace_back(input::PointerEvent{in_frame(to.x, to.y), to.x - from.x, to.y - from.y});
    }

    void keep_pointer_off_the_edges() {
        if (!has_pointer || !pointer) return;
        const sf::Vector2i offset = *pointer - centre();
        if (std::abs(offset.x) > centre().x / 8 || std::abs(offset.y) > centre().y / 8) recentre();
    }

    void press_key(const sf::Event::KeyEvent& key, bool down) {
        if (key.code == sf::Keyboard::Unknown) return;
        const auto index = static_cast<std::size_t>(key.code);
        events.emplace_back(input::KeyEvent{.key = static_cast<input::Key>(key.code),
                                            .down = down,
                                            .repeat = down && held_keys[index],
                                            .control = key.control,
                                            .shift = key.shift,
                                            .alt = key.alt});
        held_keys[index] = down;
        const bool is_paste =
            (key.control && key.code == sf::Keyboard::V) || (key.shift && key.code == sf::Keyboard::Insert);
        if (down && is_paste) {
            const auto text = sf::Clipboard::getString().toUtf8();
            events.emplace_back(input::PasteEvent{{text.begin(), text.end()}});
        }
    }

    // A trackpad scrolls in fractions of a notch.
    void turn_wheel(const sf::Event::MouseWheelScrollEvent& scroll) {
        if (scroll.wheel != sf::Mouse::VerticalWheel) return;
        float notches = 0;
        wheel = std::modf(wheel + scroll.delta, &notches);
        if (notches != 0) events.emplace_back(input::WheelEvent{static_cast<int>(notches)});
    }

    void set_focus(bool gained) {
        focused = gained;
        held_keys.reset();
        events.emplace_back(input::FocusEvent{gained});
    }

    void translate(const sf::Event& event) {
        using sf::Event;
        switch (event.type) {
        case Event::Closed: events.emplace_back(input::CloseEvent{}); break;
        case Event::LostFocus:
        case Event::GainedFocus: set_focus(event.type == Event::GainedFocus); break;
        case Event::KeyPressed:
        case Event::KeyReleased: press_key(event.key, event.type == Event::KeyPressed); break;
        case Event::TextEntered:
            if (event.text.unicode >= U' ' && event.text.unicode != U'\x7F') {
                events.emplace_back(input::TextEvent{event.text.unicode});
            }
            break;
        case Event::MouseMoved: move_pointer({event.mouseMove.x, event.mouseMove.y}); break;
        case Event::MouseWheelScrolled: turn_wheel(event.mouseWheelScroll); break;
        case Event::MouseButtonPressed:
        case Event::MouseButtonReleased:
            events.emplace_back(input::MouseButtonEvent{static_cast<input::MouseButton>(event.mouseButton.button),
                                                        event.type == Event::MouseButtonPressed,
                                                        in_frame(event.mouseButton.x, event.mouseButton.y)});
            break;
        case Event::JoystickConnected: report_joystick(event.joystickConnect.joystickId, events); break;
        case Event::JoystickDisconnected:
            events.emplace_back(input::JoystickPlugEvent{static_cast<int>(event.joystickConnect.joystickId), false});
            break;
        case Event::JoystickMoved:
            events.emplace_back(input::JoystickAxisEvent{static_cast<int>(event.joystickMove.joystickId),
                                                         event.joystickMove.axis,
                                                         event.joystickMove.position / sfml_axis_range});
            break;
        case Event::JoystickButtonPressed:
        case Event::JoystickButtonReleased:
            events.emplace_back(input::JoystickButtonEvent{static_cast<int>(event.joystickButton.joystickId),
                                                           static_cast<int>(event.joystickButton.button),
                                                           event.type == Event::JoystickButtonPressed});
            break;
        default: break;
        }
    }
};

Window::Window(std::string title, std::optional<render::Size> size, bool full_screen) {
    require_display();
    // SFML remarks on harmless things, such as a driver without vertical sync. Real failures are checked for.
    sf::err().rdbuf(nullptr);
    state_ = std::make_unique<State>();
    state_->title = std::move(title);
    state_->windowed_size = size ? *size : comfortable_size();
    state_->full_screen = full_screen;
    state_->open();
    for (unsigned slot = 0; slot < input::max_joysticks; ++slot) {
        if (sf::Joystick::isConnected(slot)) report_joystick(slot, state_->events);
    }
}

Window::~Window() = default;

render::Size Window::size() const {
    const sf::Vector2i size(state_->window.getSize());
    return {size.x, size.y};
}

std::vector<input::InputEvent> Window::poll() {
    for (sf::Event event{}; state_->window.pollEvent(event);) state_->translate(event);
    state_->update_capture();
    state_->keep_pointer_off_the_edges();
    return std::exchange(state_->events, {});
}

void Window::show(const render::RgbaImage& picture, render::Size shown) {
    State& state = *state_;
    const sf::Vector2u pixels(sf::Vector2i(picture.size.width, picture.size.height));
    if (state.texture.getSize() != pixels && !state.texture.create(pixels.x, pixels.y)) {
        throw Failure(fmt::format("the graphics driver cannot show a frame of {}x{}", pixels.x, pixels.y));
    }
    state.texture.update(picture.bytes.data());

    const sf::Vector2i room(state.window.getSize());
    state.sprite.setTexture(state.texture, true);
    state.sprite.setPosition(sf::Vector2f((room - sf::Vector2i(shown.width, shown.height)) / 2));
    state.sprite.setScale(static_cast<float>(shown.width) / static_cast<float>(pixels.x),
                          static_cast<float>(shown.height) / static_cast<float>(pixels.y));
    state.window.setView(sf::View(sf::FloatRect({}, sf::Vector2f(room))));
    state.window.clear();
    state.window.draw(state.sprite, sf::BlendNone);
    state.window.display();
}

void Window::set_full_screen(bool full_screen) {
    if (full_screen == state_->full_screen) return;
    if (full_screen) state_->windowed_size = size();
    state_->full_screen = full_screen;
    // The releases of keys that are held now would go to the old window.
    state_->set_focus(false);
    state_->open();
    state_->set_focus(true);
}

void Window::capture_pointer(bool captured) {
    state_->wants_pointer = captured;
    state_->update_capture();
}

void Window::copy_to_clipboard(std::string_view text) {
    sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
}

}  // namespace farplane::platform
