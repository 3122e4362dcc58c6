"""A stand-in for a chat service's webhook: chat_service.py PORT
It refuses the first post as too soon, and prints each later one."""
import http.server
import sys


class Webhook(http.server.BaseHTTPRequestHandler):
    has_refused = False

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if Webhook.has_refused:
            print(body.decode(), flush=True)
            self.send_response(204)
        else:
            Webhook.has_refused = True
            self.send_response(429)
            self.send_header("Retry-After", "2")
        self.end_headers()

    def log_message(self, *_):
        pass


http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), Webhook).serve_forever()
