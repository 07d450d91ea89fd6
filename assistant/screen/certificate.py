"""The self-signed certificate with which the pages are served to the home network."""

import ssl
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ..errors import UnusableError, cause_of
from ..files import write_atomically

LIFE = timedelta(days=820)
"""Apple's systems refuse one that is valid for over 825 days."""


def _new(addresses: Sequence[str]) -> bytes:
    key, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Tortoise")])
    hosts = [x509.DNSName("localhost"), *(x509.IPAddress(ip_address(it)) for it in addresses)]
    yesterday = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(yesterday)
        .not_valid_after(yesterday + LIFE)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def context(home: Path, addresses: Sequence[str]) -> ssl.SSLContext:
    """It is made once, so that a phone warns once; and again only when it has run out."""
    path = home / "page.pem"
    try:
        kept = x509.load_pem_x509_certificate(path.read_bytes()) if path.exists() else None
        if kept is None or kept.not_valid_after_utc < datetime.now(UTC):
            write_atomically(path, _new(addresses))  # Readable by its owner alone.
        secure = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        secure.load_cert_chain(path)
    except (OSError, ValueError) as error:
        raise UnusableError("no_certificate", path=path, cause=cause_of(error)) from error
    return secure
