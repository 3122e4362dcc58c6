"""An impaired link between two new TUN devices, sharing no code with the game's own:
wire.py NEAR FAR ROUND_TRIP_MS JITTER_MS LOSS DUPLICATE_AND_REORDER LARGEST_PACKET
SIGUSR1 makes it a perfect one."""
import fcntl
import heapq
import os
import random
import select
import signal
import struct
import sys
import time

TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


def open_tun(name):
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TUN | IFF_NO_PI))
    return device


def clear(*_):
    global round_trip, jitter, loss, disorder
    round_trip = jitter = loss = disorder = 0


signal.signal(signal.SIGUSR1, clear)
near, far = map(open_tun, sys.argv[1:3])
round_trip, jitter, loss, disorder, largest = map(float, sys.argv[3:])
random.seed(1)
flying = []
print("ready", flush=True)
while True:
    wait = max(flying[0][0] - time.monotonic(), 0) if flying else None
    for source in select.select([near, far], [], [], wait)[0]:
        packet = os.read(source, 65536)
        if len(packet) > largest:
            print("too large:", len(packet), flush=True)
        elif random.random() >= loss:
            for _ in range(2 if random.random() < disorder else 1):
                delay = round_trip / 2 + random.uniform(-jitter, jitter) + (70 if random.random() < disorder else 0)
                heapq.heappush(flying, (time.monotonic() + delay / 1000, far if source == near else near, packet))
    while flying and flying[0][0] <= time.monotonic():
        _, target, packet = heapq.heappop(flying)
        try:
            os.write(target, packet)
        except OSError:
            pass  # The device is not up yet.
