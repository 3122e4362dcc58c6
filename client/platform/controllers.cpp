#include "client/platform/controllers.hpp"

#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "shared/system/error.hpp"

namespace farplane::platform {
namespace {

static_assert(int{SDL_CONTROLLER_AXIS_RIGHTX} == int{input::pad::right_x} &&
              int{SDL_CONTROLLER_AXIS_TRIGGERRIGHT} == int{input::pad::right_trigger});
static_assert(int{SDL_CONTROLLER_BUTTON_RIGHTSHOULDER} == int{input::pad::right_shoulder});

// SDL has the D-pad's four buttons in the middle of its numbers. Here they are a hat.
constexpr int dpad_buttons = 4;
static_assert(SDL_CONTROLLER_BUTTON_TOUCHPAD - dpad_buttons == input::pad::touchpad);

using JoystickHandle = std::unique_ptr<SDL_Joystick, decltype(&SDL_JoystickClose)>;
using PadHandle = std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)>;

double axis_position(Sint16 value) { return std::max(static_cast<double>(value) / SDL_JOYSTICK_AXIS_MAX, -1.0); }

// SDL's triggers run from 0 to 1.
double pad_axis_position(int axis, Sint16 value) {
    return input::pad::is_trigger(axis) ? 2 * axis_position(value) - 1 : axis_position(value);
}

// The database also maps a few sticks and wheels as pads, which would hide most of their controls.
bool is_pad(int device_index) {
    const SDL_JoystickType type = SDL_JoystickGetDeviceType(device_index);
    const bool is_other_kind =
        type == SDL_JOYSTICK_TYPE_FLIGHT_STICK || type == SDL_JOYSTICK_TYPE_THROTTLE || type == SDL_JOYSTICK_TYPE_WHEEL;
    return SDL_IsGameController(device_index) && !is_other_kind;
}

input::PadFamily family_of(SDL_GameController* pad) {
    constexpr Uint16 sony = 0x054c;
    constexpr Uint16 nintendo = 0x057e;
    switch (SDL_GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return input::PadFamily::playstation;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: return input::PadFamily::nintendo;
    default: break;
    }
    const Uint16 vendor = SDL_GameControllerGetVendor(pad);
    if (vendor == sony) return input::PadFamily::playstation;
    return vendor == nintendo ? input::PadFamily::nintendo : input::PadFamily::xbox;
}

void describe_pad(SDL_GameController* pad, input::JoystickInfo& info) {
    info.pad = family_of(pad);
    info.hats = 1;
    info.buttons = input::pad::button_count;
    for (int button = 0; button < input::pad::button_count; ++button) {
        const int in_sdl = button < SDL_CONTROLLER_BUTTON_DPAD_UP ? button : button + dpad_buttons;
        if (!SDL_GameControllerHasButton(pad, static_cast<SDL_GameControllerButton>(in_sdl)))
            info.absent_buttons.insert(button);
    }
    for (int axis = 0; axis < input::pad::axis_count; ++axis) {
        info.axes.push_back({.rest = input::pad::is_trigger(axis) ? -1.0 : 0.0});
    }
}

void describe_joystick(SDL_Joystick* joystick, std::vector<input::AxisUsage> usages, input::JoystickInfo& info) {
    const int axes = std::clamp(SDL_JoystickNumAxes(joystick), 0, input::first_hat_axis);
    usages.resize(static_cast<std::size_t>(axes));
    for (int axis = 0; const input::AxisUsage usage : usages) {
        info.axes.push_back({usage, axis_position(SDL_JoystickGetAxis(joystick, axis++))});
    }
    info.hats = std::clamp(SDL_JoystickNumHats(joystick), 0, input::max_hats);
    info.buttons = std::clamp(SDL_JoystickNumButtons(joystick), 0, input::max_joystick_buttons);
}

std::string text_or_empty(const char* text) { return text ? text : ""; }

}  // namespace

struct Controllers::State {
    struct OpenDevice {
        JoystickHandle joystick;
        PadHandle pad;                                 // null unless it is one
        std::array<unsigned, input::max_hats> hats{};  // each as SDL's mask of directions
    };

    UsageReader read_usages;
    std::map<SDL_JoystickID, OpenDevice> devices;  // SDL's ids serve as slots
    std::vector<input::InputEvent> events;
    std::vector<std::string> problems;

    void open(int device_index) {
        const SDL_JoystickID slot = SDL_JoystickGetDeviceInstanceID(device_index);
        if (slot < 0 || devices.contains(slot)) return;
        const std::string name = text_or_empty(SDL_JoystickNameForIndex(device_index));
        OpenDevice device{{SDL_JoystickOpen(device_index), SDL_JoystickClose}, {nullptr, SDL_GameControllerClose}};
        SDL_Joystick* joystick = device.joystick.get();
        if (!joystick) return problems.push_back(fmt::format("cannot open \"{}\": {}", name, SDL_GetError()));
        if (is_pad(device_index)) device.pad.reset(SDL_GameControllerOpen(device_index));

        input::JoystickInfo info{
            .model = fmt::format("{:04x}:{:04x}", SDL_JoystickGetVendor(joystick), SDL_JoystickGetProduct(joystick)),
            .name = name};
        if (device.pad) {
            describe_pad(device.pad.get(), info);
        } else {
            SDL_JoystickUpdate();  // reads where the axes rest
            describe_joystick(joystick, read_usages(text_or_empty(SDL_JoystickPath(joystick))), info);
        }
        events.emplace_back(input::JoystickPlugEvent{slot, true, std::move(info)});
        devices.emplace(slot, std::move(device));
    }

    void close(SDL_JoystickID slot) {
        if (devices.erase(slot) > 0) events.emplace_back(input::JoystickPlugEvent{slot, false});
    }

    // SDL reports a pad's controls twice, as a joystick's and as a pad's. Only the second report is wanted.
    [[nodiscard]] bool is_plain_joystick(SDL_JoystickID slot) const {
        return devices.contains(slot) && !devices.at(slot).pad;
    }

    void move_hat(SDL_JoystickID slot, int hat, unsigned directions) {
        if (hat >= input::max_hats) return;
        const unsigned before = std::exchange(devices.at(slot).hats.at(static_cast<std::size_t>(hat)), directions);
        const auto report = [&](int axis, unsigned negative, unsigned positive) {
            if (((before ^ directions) & (negative | positive)) == 0) return;
            const double position = ((directions & positive) != 0 ? 1 : 0) - ((directions & negative) != 0 ? 1 : 0);
            events.emplace_back(input::JoystickAxisEvent{slot, axis, position});
        };
        report(input::first_hat_axis + 2 * hat, SDL_HAT_LEFT, SDL_HAT_RIGHT);
        report(input::first_hat_axis + 2 * hat + 1, SDL_HAT_UP, SDL_HAT_DOWN);
    }

    void press_pad_button(const SDL_ControllerButtonEvent& press) {
        constexpr std::array<unsigned, dpad_buttons> directions{SDL_HAT_UP, SDL_HAT_DOWN, SDL_HAT_LEFT, SDL_HAT_RIGHT};
        if (!devices.contains(press.which) || press.button > SDL_CONTROLLER_BUTTON_TOUCHPAD) return;
        const bool down = press.state == SDL_PRESSED;
        const int past_dpad_up = press.button - SDL_CONTROLLER_BUTTON_DPAD_UP;
        if (past_dpad_up >= 0 && past_dpad_up < dpad_buttons) {
            const unsigned held = devices.at(press.which).hats[0];
            const unsigned direction = directions.at(static_cast<std::size_t>(past_dpad_up));
            move_hat(press.which, 0, down ? held | direction : held & ~direction);
        } else {
            const int button = past_dpad_up < 0 ? press.button : press.button - dpad_buttons;
            events.emplace_back(input::JoystickButtonEvent{press.which, button, down});
        }
    }

    void translate(const SDL_Event& event) {
        switch (event.type) {
        case SDL_JOYDEVICEREMOVED: close(event.jdevice.which); break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP: press_pad_button(event.cbutton); break;
        case SDL_CONTROLLERAXISMOTION:
            events.emplace_back(input::JoystickAxisEvent{event.caxis.which, event.caxis.axis,
                                                         pad_axis_position(event.caxis.axis, event.caxis.value)});
            break;
        case SDL_JOYAXISMOTION:
            if (!is_plain_joystick(event.jaxis.which) || event.jaxis.axis >= input::first_hat_axis) break;
            events.emplace_back(
                input::JoystickAxisEvent{event.jaxis.which, event.jaxis.axis, axis_position(event.jaxis.value)});
            break;
        case SDL_JOYHATMOTION:
            if (is_plain_joystick(event.jhat.which)) move_hat(event.jhat.which, event.jhat.hat, event.jhat.value);
            break;
        case SDL_JOYBUTTONDOWN:
        case SDL_JOYBUTTONUP:
            if (!is_plain_joystick(event.jbutton.which)) break;
            events.emplace_back(input::JoystickButtonEvent{event.jbutton.which, event.jbutton.button,
                                                           event.jbutton.state == SDL_PRESSED});
            break;
        case SDL_JOYDEVICEADDED: open(event.jdevice.which); break;
        default: break;
        }
    }
};

Controllers::Controllers(UsageReader read_usages) : state_(std::make_unique<State>(State{std::move(read_usages)})) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // SDL has no window here, so it cannot tell whether the game has the focus.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    // Without these, PlayStation pads do not rumble over Bluetooth.
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE, "1");
    if (SDL_Init(SDL_INIT_GAMECONTROLLER) != 0) {
        throw Failure(fmt::format("pads and joysticks will not work, since SDL cannot start: {}", SDL_GetError()));
    }
}

Controllers::~Controllers() {
    state_.reset();
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    // Sound may still be playing.
    if (SDL_WasInit(SDL_INIT_EVERYTHING) == 0) SDL_Quit();
}

std::vector<input::InputEvent> Controllers::poll() {
    for (SDL_Event event{}; SDL_PollEvent(&event) != 0;) state_->translate(event);
    return std::exchange(state_->events, {});
}

std::vector<std::string> Controllers::take_problems() { return std::exchange(state_->problems, {}); }

void Controllers::rumble(int slot, const input::Rumble& rumble) {
    const auto motor = [](double strength) { return static_cast<Uint16>(std::clamp(strength, 0.0, 1.0) * UINT16_MAX); };
    const auto found = state_->devices.find(slot);
    if (found == state_->devices.end()) return;
    SDL_JoystickRumble(found->second.joystick.get(), motor(rumble.heavy), motor(rumble.light),
                       static_cast<Uint32>(rumble.length.count()));
}

}  // namespace farplane::platform
