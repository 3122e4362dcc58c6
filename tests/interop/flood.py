"""Sends junk, empty and connect datagrams to a port on loopback, and prints the rate: flood.py PORT RATE SECONDS
Half go over IPv6, each from a new /64 of 2001:db8::/32, which must be routed to loopback as local."""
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
IPV6_FREEBIND = 78
anywhere = socket.socket(socket.AF_INET6, socket.SOCK_DGRAM)
anywhere.setsockopt(socket.IPPROTO_IPV6, IPV6_FREEBIND, 1)


def send_from_anywhere(datagram):
    source = b"\x20\x01\x0d\xb8" + random.randbytes(12) + bytes(4)
    anywhere.sendmsg([datagram], [(socket.IPPROTO_IPV6, socket.IPV6_PKTINFO, source)], 0, ("::1", port))


start, sent = time.monotonic(), 0
while (elapsed := time.monotonic() - start) < seconds:
    while sent < elapsed * rate:
        datagram = datagrams[sent // 2 % len(datagrams)]
        senders[sent % len(senders)].sendto(datagram, ("127.0.0.1", port))
        send_from_anywhere(datagram)
        sent += 2
    time.sleep(0.001)
print(round(sent / elapsed))
