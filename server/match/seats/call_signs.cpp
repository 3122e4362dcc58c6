#include "server/match/seats/call_signs.hpp"

#include <array>
#include <numeric>
#include <string_view>

#include "shared/sim/ids.hpp"

namespace farplane::match {
namespace {

// Stars, which suit any number of languages and offend in none.
constexpr auto star_names = std::to_array<std::string_view>(
    {"Vega",    "Rigel",   "Altair",  "Deneb",    "Sirius",    "Antares",  "Capella", "Mira",    "Castor",  "Pollux",
     "Spica",   "Mizar",   "Alcor",   "Algol",    "Canopus",   "Maia",     "Electra", "Merope",  "Procyon", "Saiph",
     "Nunki",   "Hadar",   "Regulus", "Thuban",   "Kochab",    "Enif",     "Sabik",   "Atria",   "Avior",   "Naos",
     "Izar",    "Wezen",   "Polaris", "Arcturus", "Bellatrix", "Achernar", "Adhara",  "Alhena",  "Alioth",  "Alkaid",
     "Alnair",  "Alphard", "Ankaa",   "Arneb",    "Caph",      "Diphda",   "Dubhe",   "Elnath",  "Eltanin", "Hamal",
     "Kaus",    "Markab",  "Menkar",  "Merak",    "Mimosa",    "Mintaka",  "Mirfak",  "Nashira", "Sadr",    "Sargas",
     "Schedar", "Shaula",  "Suhail",  "Tarazed"});

// None is a team's colour.
constexpr auto first_words = std::to_array<std::string_view>(
    {"Amber",    "Ashen",   "Astral",   "Autumn",  "Blazing", "Bold",   "Brass",    "Brave",    "Bright",   "Brisk",
     "Bronze",   "Calm",    "Canny",    "Clever",  "Cobalt",  "Cold",   "Copper",   "Cosmic",   "Crafty",   "Daring",
     "Dawn",     "Deft",    "Desert",   "Distant", "Dusk",    "Dusty",  "Eager",    "Early",    "Electric", "Fabled",
     "Fearless", "Fierce",  "Fleet",    "Flint",   "Flying",  "Frosty", "Gallant",  "Gentle",   "Gilded",   "Glass",
     "Golden",   "Granite", "Grim",     "Hardy",   "Hasty",   "Hidden", "Hollow",   "Idle",     "Iron",     "Ivory",
     "Jade",     "Jolly",   "Keen",     "Last",    "Little",  "Lone",   "Lost",     "Loyal",    "Lucky",    "Lunar",
     "Marble",   "Merry",   "Midnight", "Mighty",  "Misty",   "Nimble", "Noble",    "Northern", "Onyx",     "Patient",
     "Phantom",  "Polar",   "Proud",    "Quick",   "Quiet",   "Rapid",  "Restless", "Rogue",    "Roving",   "Royal",
     "Rusty",    "Sharp",   "Silent",   "Silver",  "Sleek",   "Sly",    "Solar",    "Southern", "Stark",    "Steady",
     "Steel",    "Stern",   "Stormy",   "Stray",   "Summer",  "Swift",  "Thunder",  "Velvet",   "Wary",     "Wild",
     "Winter"});

constexpr auto second_words = std::to_array<std::string_view>(
    {"Adder",    "Albatross", "Antelope", "Arrow",   "Badger",  "Bison",   "Bobcat",  "Buzzard", "Caracal", "Cheetah",
     "Cobra",    "Comet",     "Condor",   "Corsair", "Coyote",  "Crane",   "Cricket", "Crow",    "Curlew",  "Dagger",
     "Dingo",    "Dolphin",   "Dragon",   "Eagle",   "Egret",   "Elk",     "Ember",   "Falcon",  "Ferret",  "Finch",
     "Firefly",  "Fox",       "Gannet",   "Gazelle", "Gecko",   "Griffin", "Gull",    "Hare",    "Harrier", "Hawk",
     "Heron",    "Hornet",    "Ibex",     "Ibis",    "Jackal",  "Jaguar",  "Javelin", "Kestrel", "Kite",    "Lance",
     "Lark",     "Leopard",   "Lion",     "Lynx",    "Magpie",  "Mamba",   "Manta",   "Mantis",  "Marlin",  "Marten",
     "Merlin",   "Meteor",    "Mongoose", "Moth",    "Mustang", "Narwhal", "Ocelot",  "Orca",    "Oriole",  "Osprey",
     "Otter",    "Owl",       "Panther",  "Pelican", "Petrel",  "Phoenix", "Pike",    "Plover",  "Puffin",  "Puma",
     "Python",   "Raven",     "Robin",    "Rook",    "Sabre",   "Scarab",  "Shark",   "Shrike",  "Sparrow", "Stag",
     "Starling", "Stoat",     "Swallow",  "Tern",    "Tiger",   "Viper",   "Walrus",  "Wasp",    "Wolf",    "Wombat",
     "Wren",     "Wyvern",    "Zebra"});

// As the two counts share no factor, stepping through both lists at once reaches every pair.
constexpr std::size_t word_pairs = first_words.size() * second_words.size();
static_assert(std::gcd(first_words.size(), second_words.size()) == 1);
static_assert(star_names.size() + word_pairs > sim::max_ships);

}  // namespace

std::string call_sign(std::size_t seat, std::uint64_t seed) {
    if (seat < star_names.size()) return std::string(star_names[(seat + seed % star_names.size()) % star_names.size()]);

    // A long stride, so that neighbours in the roster are not in the order of the alphabet.
    constexpr std::size_t stride = 37;
    static_assert(std::gcd(stride, word_pairs) == 1);
    const std::size_t pair = seat * stride + seed % word_pairs;
    return std::string(first_words[pair % first_words.size()]) + " " +
           std::string(second_words[pair % second_words.size()]);
}

}  // namespace farplane::match
