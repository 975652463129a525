"""A UPnP router that answers any request for a mapped port with error 718, its owner's renewal too.

It forwards nothing, and prints each change. Only upnp.sh runs it, inside its closed namespaces.
"""

import re
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
DEVICE = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
SSDP_GROUP = "239.255.255.250"
DESCRIPTION = f"""<root><device><serviceList>
<service><serviceType>urn:schemas-upnp-org:service:WANCommonInterfaceConfig:1</serviceType></service>
<service><serviceType>{SERVICE}</serviceType><controlURL>/control</controlURL></service>
</serviceList></device></root>"""

Fields = dict[str, str]
mappings: dict[str, Fields] = {}


def act(action: str, fields: Fields) -> Fields:
    port = f"{fields.get('NewExternalPort')} {fields.get('NewProtocol')}"
    match action:
        case "AddPortMapping" if port in mappings:
            return {"errorCode": "718"}
        case "AddPortMapping":
            mappings[port] = fields
            print("added", port, flush=True)
        case "DeletePortMapping":
            mappings.pop(port, None)
        case "GetSpecificPortMappingEntry":
            return mappings.get(port, {"errorCode": "714"})
    return {"NewConnectionStatus": "Connected", "NewExternalIPAddress": "11.0.0.1"}


class Control(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.reply(200, DESCRIPTION)

    def do_POST(self) -> None:
        request = self.rfile.read(int(self.headers["Content-Length"])).decode()
        action = self.headers["SOAPAction"].strip('"').split("#")[1]
        answer = act(action, dict(re.findall(r"<(New\w+)>([^<]*)", request)))
        body = "".join(f"<{name}>{value}</{name}>" for name, value in answer.items())
        self.reply(500 if "errorCode" in answer else 200, f"<Envelope>{body}</Envelope>")

    def reply(self, status: int, body: str) -> None:
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def main(ip: str) -> None:
    control = HTTPServer((ip, 0), Control)
    threading.Thread(target=control.serve_forever, daemon=True).start()
    discovery = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    discovery.bind(("", 1900))
    discovery.setsockopt(
        socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(SSDP_GROUP) + socket.inet_aton(ip)
    )
    found = f"HTTP/1.1 200 OK\r\nST: {DEVICE}\r\nLOCATION: http://{ip}:{control.server_port}/\r\n\r\n"
    print("listening", flush=True)
    while True:
        discovery.sendto(found.encode(), discovery.recvfrom(2048)[1])


main(sys.argv[1])
