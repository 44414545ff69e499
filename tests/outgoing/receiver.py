"""An HTTPS server on loopback that records what it is sent."""

import json
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address, ip_network
from types import SimpleNamespace

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from project.outgoing import sender

#: Only the tests' stand-in resolver knows it.
HOST = "receiver.test"


class Receiver(ThreadingHTTPServer):
    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), _Handler)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate)
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"https://{HOST}:{self.server_port}"
        self.requests, self.answers, self.trickles = [], [], False

    def answer(self, status, body=None, **headers):
        """Queue an answer. With none queued, it is 201."""
        self.answers.append((status, json.dumps(body).encode(), headers))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        server.requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        if server.trickles:
            return self._trickle()
        status, content, headers = server.answers.pop(0) if server.answers else (201, b"", {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        return self.wfile.write(content)

    def _trickle(self):
        with suppress(OSError):
            self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
            for _ in range(200):
                self.wfile.write(b"z")
                time.sleep(0.05)
            self.server.trickles = False

    def log_message(self, *args):
        pass


def private_pem(key):
    formats = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(*formats, serialization.NoEncryption())


def self_signed(file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, hour = x509.Name.from_rfc4514_string(f"CN={HOST}"), timedelta(hours=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - hour, now + hour)
    names = [x509.DNSName(HOST), x509.IPAddress(ip_address("127.0.0.1"))]
    builder = builder.add_extension(x509.SubjectAlternativeName(names), False)
    certificate = builder.sign(key, hashes.SHA256())
    file.write_bytes(private_pem(key) + certificate.public_bytes(serialization.Encoding.PEM))
    return file


@contextmanager
def receiving(folder, settings, monkeypatch):
    """A receiver that the sender trusts and may reach, and to which every name resolves."""
    certificate = self_signed(folder / "receiver.pem")
    trust = ssl.create_default_context(cafile=certificate)
    monkeypatch.setattr(sender, "_tls", lambda: trust)
    monkeypatch.setattr(sender, "system_resolver", lambda host: ["127.0.0.1"])
    settings.OUTGOING_ALLOWED_NETWORKS = [ip_network("127.0.0.1")]
    with serving(certificate) as receiver:
        yield receiver


@contextmanager
def serving(certificate):
    with Receiver(certificate) as receiver:
        threading.Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.shutdown()
