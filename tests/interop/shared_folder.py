"""Runs three servers on one shared folder, kills them as they write, and fills the disk under them.

A ban is confirmed by an RCON reply without a warning, a result by `results` in the log, and a round's totals by
`records_saved`. In the end all of those must be on the disk, and every file must be sound.
"""
import collections
import concurrent.futures
import itertools
import json
import os
import pathlib
import random
import socket
import sqlite3
import struct
import subprocess
import sys
import threading
import time
import tomllib

DISK = pathlib.Path(sys.argv[1])
SHARED = DISK / "shared"
LIVES = int(os.environ.get("LIVES", 4))  # of each server, before the last
PATIENCE = 60  # seconds

events = []  # of every server's log
confirmed_bans = set()
unconfirmed_bans = set()
children = []


def wait_until(what, holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)


class Server:
    """One life of a server, with three bots and a round every two seconds."""

    def __init__(self, number, addresses):
        self.addresses = addresses
        self.events = []
        self.kill_at = None  # the name of an event
        port = 32000 + number
        self.process = subprocess.Popen(
            ["farplane-server", "--bind=127.0.0.1", f"--port={port}", f"--data-dir=own{number}",
             f"--shared-dir={SHARED}", "--log-format=json", "--rcon-password=secret", "--time-limit=1s",
             "--results-time=1s", "--duration=4m"],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        children.append(self.process)
        self.reader = threading.Thread(target=self.read_log, daemon=True)
        self.reader.start()
        wait_until("a server to start", lambda: self.count("listening"))
        self.bots = subprocess.Popen(
            ["farplane-bots", f"127.0.0.1:{port}", "--count=3", "--behaviour=idle", "--duration=4m", "--quiet"],
            stderr=subprocess.DEVNULL)
        children.append(self.bots)
        self.rcon = socket.create_connection(("127.0.0.1", port), PATIENCE).makefile("rwb")
        self.ask("secret", kind=3)

    def read_log(self):
        for line in self.process.stdout:
            if not line.endswith(b"\n"):
                break
            event = json.loads(line)
            self.events.append(event)
            events.append(event)
            if event["event"] == self.kill_at:
                time.sleep(random.uniform(0, 0.003))
                self.process.kill()

    def count(self, name):
        return sum(event["event"] == name for event in self.events)

    def ask(self, command, kind=2):
        body = command.encode() + b"\0\0"
        self.rcon.write(struct.pack("<iii", len(body) + 8, 1, kind) + body)
        self.rcon.flush()
        size, = struct.unpack("<i", self.rcon.read(4))
        return self.rcon.read(size)[8:-2].decode()

    def ban(self):
        address = next(self.addresses)
        reply = self.ask(f"ban {address}")
        is_confirmed = "is banned" in reply and "warning" not in reply and "error" not in reply
        (confirmed_bans if is_confirmed else unconfirmed_bans).add(address)

    def ban_until_killed(self):
        """After its first round, it is killed in the middle of saving a round or a ban."""
        deadline = time.monotonic() + PATIENCE
        try:
            while time.monotonic() < deadline:
                self.ban()
                if self.count("round_end") and not self.kill_at:
                    self.kill_at = random.choice(["round_end", "score", "command"])
        except (OSError, struct.error):
            pass
        assert self.kill_at and self.process.wait(PATIENCE) == -9, "a server ended by itself, or played no round"
        self.reader.join()
        self.bots.kill()


def fill_disk():
    with open(DISK / "filler", "ab", buffering=0) as filler:
        try:
            while filler.write(bytes(1 << 16)):
                pass
        except OSError:
            pass


def free_disk():
    (DISK / "filler").unlink(missing_ok=True)


def kill_and_fill(pool, addresses):
    def live_and_die(number):
        for _ in range(LIVES):
            Server(number, addresses[number]).ban_until_killed()

    lives = [pool.submit(live_and_die, number) for number in range(3)]
    for change in itertools.cycle([free_disk, fill_disk]):
        change()
        if not concurrent.futures.wait(lives, timeout=random.uniform(1, 3)).not_done:
            break
    for life in lives:
        life.result()


def outlive_a_full_disk(servers):
    """Rounds that the disk refuses wait in memory, and are saved once there is room."""
    def refused_a_round(server):
        fill_disk()
        server.ban()
        return server.count("results_not_saved")

    def caught_up(server):
        def rounds(name):
            return {event["round"] for event in server.events if event["event"] == name}
        return rounds("score") <= rounds("results") & rounds("records_saved")

    for server in servers:
        wait_until("a round to be refused", lambda: refused_a_round(server))
    free_disk()
    for server in servers:
        wait_until("the refused rounds to be saved", lambda: caught_up(server))


def time_for_a_ban_to_spread(servers):
    """The first server bans a player of each of the others."""
    def time_to_send_off(server):
        key = next(event["key"] for event in server.events if event["event"] == "join")
        began = time.monotonic()
        servers[0].ask(f"ban {key}")
        wait_until("a ban to spread", lambda: server.count("leave"))
        return time.monotonic() - began

    return max(map(time_to_send_off, servers[1:]))


def check_bans():
    bans = tomllib.loads((SHARED / "bans.toml").read_text())["ban"]
    on_disk = {ban.get("address", "").removesuffix("/32") for ban in bans}
    assert confirmed_bans <= on_disk, f"bans were lost: {confirmed_bans - on_disk}"
    assert confirmed_bans and unconfirmed_bans, "the full disk met no ban"


def check_records():
    results = {str(file): json.loads(file.read_text()) for file in (SHARED / "results").glob("*.json")}
    for event in events:
        if event["event"] == "results":
            assert results[event["file"]]["id"] == event["round"]

    database = sqlite3.connect(SHARED / "records.db")
    assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert database.execute("PRAGMA foreign_key_check").fetchall() == []
    on_record = collections.Counter(dict(database.execute("SELECT key, rounds FROM totals JOIN players ON id = player")))

    # A server may be killed between a commit and the line that confirms it, so the totals may be one round ahead.
    saved = {event["round"] for event in events if event["event"] == "records_saved"}
    confirmed = collections.Counter(
        event["key"] for event in events if event["event"] == "score" and event["round"] in saved)
    for key in confirmed.keys() | on_record.keys():
        assert confirmed[key] <= on_record[key] <= confirmed[key] + 1, f"{key}: {on_record[key]}, not {confirmed[key]}"
    assert saved
    return len(saved)


def main():
    addresses = [map(f"10.{number}.{{0[0]}}.{{0[1]}}".format, itertools.product(range(256), range(1, 255)))
                 for number in range(3)]
    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        kill_and_fill(pool, addresses)
    free_disk()
    servers = [Server(number, addresses[number]) for number in range(3)]
    outlive_a_full_disk(servers)
    spread = time_for_a_ban_to_spread(servers)
    for server in servers:
        server.process.kill()
        server.reader.join()

    check_bans()
    rounds = check_records()
    refused = sum(event["event"] in ("results_not_saved", "records_not_saved") for event in events)
    print(f"After {3 * (LIVES + 1)} kills, {len(unconfirmed_bans)} refused bans and {refused} refused saves, all "
          f"{len(confirmed_bans)} confirmed bans and {rounds} confirmed rounds are there. A ban spread in {spread:.2f} s.")


try:
    main()
finally:
    for child in children:
        child.kill()
        child.wait()
