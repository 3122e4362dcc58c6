"""Sends junk, empty and connect datagrams to a port on loopback, and prints the rate: flood.py PORT RATE SECONDS"""
import random
import socket
import struct
import sys
import time

port, rate, seconds = map(int, sys.argv[1:])
random.seed(1)


def connect():
    """As a stock ENet client sends it, with a guess for the cookie."""
    return struct.pack(">HH BBH HBB 10I", 0x8FFF, 0, 0x82, 0xFF, 1, 0, 0xFF, 0xFF,
                       1200, 65536, 3, 0, 0, 5000, 2, 2, random.getrandbits(32), random.getrandbits(32))


def junk():
    return random.randbytes(random.randrange(1, 1400))


def cookie_request():
    return b"\xff\xff\xff\xffc" + random.randbytes(8)


datagrams = [make() for _ in range(1000) for make in (junk, bytes, connect, cookie_request)]
senders = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(101)]
start, sent = time.monotonic(), 0
while (elapsed := time.monotonic() - start) < seconds:
    while sent < elapsed * rate:
        senders[sent % len(senders)].sendto(datagrams[sent % len(datagrams)], ("127.0.0.1", port))
        sent += 1
    time.sleep(0.001)
print(round(sent / elapsed))
