"""A stand-in UPnP Internet Gateway Device that prints its mappings: router.py ADDRESS willing|permanent-only|conflict"""
import re
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

ADDRESS, MOOD = sys.argv[1:]
URN = "urn:schemas-upnp-org"
SERVICE = f"{URN}:service:WANIPConnection:1"


def device(kind, service, inner=""):
    return f"""<device><deviceType>{URN}:device:{kind}:1</deviceType><serviceList><service>
        <serviceType>{URN}:service:{service}:1</serviceType><controlURL>/control</controlURL>
        </service></serviceList><deviceList>{inner}</deviceList></device>"""


DESCRIPTION = "<root>%s</root>" % device(
    "InternetGatewayDevice", "Layer3Forwarding",
    device("WANDevice", "WANCommonInterfaceConfig", device("WANConnectionDevice", "WANIPConnection")))


def act(action, given):
    """Returns an error code, or the fields of the answer."""
    if action == "GetStatusInfo":
        return {"NewConnectionStatus": "Connected", "NewUptime": 1}
    if action == "GetExternalIPAddress":
        return {"NewExternalIPAddress": "11.22.33.44"}
    if action == "DeletePortMapping":
        print("delete {Protocol} {ExternalPort}".format(**given), flush=True)
        return {}
    if MOOD == "conflict":
        return 718
    if MOOD == "permanent-only" and given["LeaseDuration"] != "0":
        return 725
    print("add {Protocol} {ExternalPort} {InternalClient}:{InternalPort} {LeaseDuration}".format(**given), flush=True)
    return {}


class Control(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(200, DESCRIPTION)

    def do_POST(self):
        action = self.headers["SOAPAction"].strip('"').split("#")[1]
        request = self.rfile.read(int(self.headers["Content-Length"])).decode()
        result = act(action, dict(re.findall(r"<New(\w+)>([^<]*)<", request)))
        if isinstance(result, int):
            status, body = 500, f"<s:Fault><detail><UPnPError><errorCode>{result}</errorCode></UPnPError></detail></s:Fault>"
        else:
            fields = "".join(f"<{name}>{value}</{name}>" for name, value in result.items())
            status, body = 200, f'<u:{action}Response xmlns:u="{SERVICE}">{fields}</u:{action}Response>'
        self.reply(status, f"<s:Envelope><s:Body>{body}</s:Body></s:Envelope>")

    def reply(self, status, xml):
        self.send_response(status)
        self.send_header("Content-Length", str(len(xml)))
        self.end_headers()
        self.wfile.write(xml.encode())

    def log_message(self, *_):
        pass


control = HTTPServer(("", 5000), Control)
threading.Thread(target=control.serve_forever, daemon=True).start()
search = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
search.bind(("", 1900))
search.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP,
                  socket.inet_aton("239.255.255.250") + socket.inet_aton(ADDRESS))
print("ready", flush=True)
while True:
    _, asker = search.recvfrom(2048)
    search.sendto((f"HTTP/1.1 200 OK\r\nST: {URN}:device:InternetGatewayDevice:1\r\nUSN: uuid:stand-in\r\n"
                   f"LOCATION: http://{ADDRESS}:5000/root.xml\r\n\r\n").encode(), asker)
