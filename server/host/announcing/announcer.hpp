#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/host/announcing/hole_puncher.hpp"
#include "server/host/announcing/registration.hpp"
#include "server/host/reachability.hpp"
#include "server/log/log.hpp"
#include "server/settings/server_settings.hpp"
#include "server/status/status_report.hpp"
#include "shared/net/background_lookup.hpp"

namespace farplane::host {

// A server's dealings with its directories: it keeps the server registered, lets in the games that they introduce, and
// works out whether players can get in. It uses only the game's port, and no call waits for anything. With no directory
// in the settings it sends nothing.
class Announcer {
public:
    static constexpr std::size_t max_addresses_per_directory = 4;

    // Becomes the port's listener. It keeps all but `identity` by reference, and follows changes to the settings.
    Announcer(net::EnetServer& port, const net::KeyPair& identity, const settings::ServerSettings& settings,
              const log::Log& log);
    Announcer(const Announcer&) = delete;
    Announcer& operator=(const Announcer&) = delete;

    // A few times a second is enough.
    void step(const status::StatusReport& report, Time now);

    // Leaves every directory. A later step would register again.
    void withdraw(Time now);

    void set_port_mapping(const PortMapping& mapping);
    [[nodiscard]] const Reachability& reachability() const { return reachability_; }

private:
    // One directory of the settings, with a registration at each address of its name.
    struct Directory {
        std::string url;
        std::optional<net::HostAndPort> name;  // Nothing if the URL is bad, as one from a game's settings may be.
        Time added;
        net::BackgroundLookup lookup;
        Time next_lookup;
        std::vector<Registration> registrations;
        std::optional<std::string> logged_problem;  // Empty once it has been logged as registered.
    };

    bool receive(const net::Datagram& datagram, Time now);
    void follow_settings(Time now);
    void look_up(Directory& directory, Time now);
    void find_own_hosts();
    [[nodiscard]] Announcement announcement_of(const status::StatusReport& report) const;
    [[nodiscard]] static DirectoryStatus status_of(const Directory& directory, Time now);
    void log_status(Directory& directory, const DirectoryStatus& status) const;
    void report_failed_punches(Time now);
    void reassess();

    net::EnetServer& port_;
    net::KeyPair identity_;
    const settings::ServerSettings& settings_;
    const log::Log& log_;
    std::vector<Directory> directories_;
    HolePuncher puncher_;
    Surroundings surroundings_;
    Reachability reachability_;
    Time next_own_hosts_check_;
    Time next_failure_report_;
};

}  // namespace farplane::host
