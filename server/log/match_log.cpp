#include "server/log/match_log.hpp"

#include "server/log/keywords.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane {

void MatchLog::on_refusal(const ClientInfo& person, Refusal refusal, std::string_view why) {
    log_.info("refuse", {{"name", person.name},
                         {"address", to_string(person.address)},
                         {"key", to_string(person.key)},
                         {"cause", name_of(refusal)},
                         {"why", why}});
}

void MatchLog::on_join(const ClientInfo& person, bool resumed) {
    log_.info(resumed ? "resume" : "join", {{"id", index_of(person.peer)},
                                            {"name", person.name},
                                            {"address", to_string(person.address)},
                                            {"key", to_string(person.key)},
                                            {"as", person.spectator ? "spectator" : "player"}});
}

void MatchLog::on_leave(const ClientInfo& person, Departure how, std::string_view why) {
    constexpr std::array<std::string_view, 3> words = {"left", "lost", "sent_off"};
    log_.info("leave",
              {{"id", index_of(person.peer)}, {"name", person.name}, {"how", words[index_of(how)]}, {"why", why}});
}

void MatchLog::on_line(const ChatLine& line) {
    log_.info("chat", {{"channel", keyword_of(line.channel)}, {"name", line.speaker}, {"text", line.text}});
}

void MatchLog::on_round_start(const Sight& sight) {
    log_.info("round_start", {{"mode", sight.rules->mode().name}, {"arena", sight.rules->arena().name}});
}

void MatchLog::on_round_end(const Sight& sight) {
    log_.info("round_end",
              {{"ending", keyword_of(sight.round.ending)}, {"winner", winner_of(sight.round, *sight.roster)}});
}

}  // namespace farplane
