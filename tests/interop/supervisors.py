"""Stand-ins that print what a server tells them: supervisors.py agones PORT, or supervisors.py systemd SOCKET.
The first follows the REST API of the Agones SDK, and the second sd_notify(3)."""
import json
import socket
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

STATE_AFTER = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown", "/health": None}


class Sidecar(BaseHTTPRequestHandler):
    state = "Scheduled"

    def do_GET(self):
        if self.path != "/gameserver":
            return self.send_error(404)
        status = {"state": Sidecar.state, "address": "127.0.0.7", "ports": [{"name": "game", "port": 7002}]}
        self.reply({"object_meta": {"name": "farplane-1"}, "status": status})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path not in STATE_AFTER or body != {} or self.headers["Content-Type"] != "application/json":
            return self.send_error(400)
        Sidecar.state = STATE_AFTER[self.path] or Sidecar.state
        print(self.path[1:], flush=True)
        self.reply({})

    def reply(self, body):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


if sys.argv[1] == "agones":
    HTTPServer(("127.0.0.1", int(sys.argv[2])), Sidecar).serve_forever()
notices = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
notices.bind(sys.argv[2])
while True:
    print(notices.recv(4096).decode(), flush=True)
