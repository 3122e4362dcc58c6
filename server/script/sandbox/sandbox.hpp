#pragma once

#include <lua.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/script/sandbox/budget.hpp"
#include "server/script/sandbox/script_error.hpp"

namespace farplane::script {

// A value that the host keeps in Lua's registry.
enum class Reference : int {};

// A function of the script's that has yielded in order to wait.
struct Suspended {
    Reference thread{};
    std::int64_t ticks = 0;  // what it yielded
};

// A Lua state that is held to a Budget. It has no globals until a library is installed.
//
// The script's code always runs in a coroutine of the host's. So any function can wait, and after an error of any kind,
// even a lack of memory, the coroutine's stack is still there to give the line.
class Sandbox {
public:
    // `file` is named in an error that has no line.
    Sandbox(std::string file, CpuClock clock);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    // The sandbox of any of its threads.
    [[nodiscard]] static Sandbox& of(lua_State* thread);

    // The main thread, on whose stack the host works.
    [[nodiscard]] lua_State* lua() const { return lua_.get(); }
    [[nodiscard]] Budget& budget() { return budget_; }

    // Nearly any use of Lua can run out of memory, so the host uses it only inside this. Throws ScriptError, after
    // which the sandbox is of no more use.
    void enter(const std::function<void()>& work);

    // Calls the function that lies under its arguments on the main thread's stack, and pops them all.
    [[nodiscard]] std::optional<Suspended> call(int arguments);

    // Goes on with a function that waited, and releases the reference.
    [[nodiscard]] std::optional<Suspended> resume(Reference thread);

private:
    std::optional<Suspended> run(lua_State* thread, Reference reference, int arguments);
    [[nodiscard]] std::string describe_error(lua_State* thread, int status) const;

    std::string file_;
    Budget budget_;  // before the state, whose closing frees memory through it
    std::unique_ptr<lua_State, decltype(&lua_close)> lua_;
    std::optional<Reference> idle_thread_;  // whose last function has returned
};

// Counts work that a function of the host's does for the script, and raises a Lua error if the budget is spent.
void charge(lua_State* thread, std::int64_t instructions);

// Pushes a script as a function. It takes text only, never bytecode. Throws ScriptError.
void push_chunk(lua_State* thread, std::string_view file, std::string_view source);

// Pops the top of the stack into the registry.
[[nodiscard]] Reference keep(lua_State* thread);
void push(lua_State* thread, Reference reference);
void release(lua_State* thread, Reference reference);

}  // namespace farplane::script
