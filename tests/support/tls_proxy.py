"""Caddy on loopback, ending TLS and sending the headers that a tunnel does."""

import datetime
import os
import subprocess
from contextlib import contextmanager

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.programs import need_program, wait_until

CADDYFILE = """
{{
	admin off
	auto_https off
	default_bind 127.0.0.1
}}
https://localhost:{port} {{
	tls {certificate} {certificate}
	reverse_proxy {upstreams} {{
		lb_policy round_robin
		lb_try_duration 10s
	}}
}}
"""


def write_certificate(path):
    """Self-signed, for localhost, with its key in the same file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=localhost"), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    names = x509.SubjectAlternativeName([x509.DNSName("localhost")])
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.write_bytes(certificate.public_bytes(pem) + secret)


@contextmanager
def tls_proxy(folder, port, site_ports, monkeypatch):
    """Within it, this process's clients trust https://localhost:`port`."""
    certificate, config, log = (folder / name for name in ("tls.pem", "Caddyfile", "caddy.log"))
    write_certificate(certificate)
    upstreams = " ".join(f"127.0.0.1:{each}" for each in site_ports)
    config.write_text(CADDYFILE.format(port=port, upstreams=upstreams, certificate=certificate))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    command = [need_program("caddy"), "run", "--adapter", "caddyfile", "--config", config]
    with log.open("w") as output:
        env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        caddy = subprocess.Popen(command, env=env, stderr=output)
    try:
        wait_until(lambda: "serving initial" in log.read_text(), "Caddy")
        yield
    finally:
        caddy.kill()
        caddy.wait()
