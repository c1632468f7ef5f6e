"""What the operator chooses at the start. No request can change any of it."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

from tatparya.errors import TatparyaError

MOST_TEXTS = 10_000
_SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Resources:
    """The operator's model folders and wordnet."""

    models: tuple[Path, ...] = ()
    wordnet: str | None = None


@dataclass(frozen=True)
class Settings:
    """`names` are further host names that the server is reached by. Sizes are in bytes.

    Without a `workspace` folder nothing is saved.
    """

    host: str = "127.0.0.1"
    token: str | None = field(default=None, repr=False)
    names: tuple[str, ...] = ()
    resources: Resources = field(default_factory=Resources)
    most_json: int = 5_000_000
    most_upload: int = 50_000_000
    most_waiting_jobs: int = 4
    most_kept_jobs: int = 20
    most_waiting_requests: int = 1000
    keep_seconds: float = 3600
    workspace: Path | None = None

    def __post_init__(self) -> None:
        if self.token is None and not all(map(is_loopback, (self.host, *self.names))):
            raise TatparyaError(
                "other machines could reach this server, so it needs a token: "
                "set TATPARYA_TOKEN or give --token"
            )
        if self.token is not None and not (
            len(self.token) >= _SHORTEST_TOKEN and all("!" <= c <= "~" for c in self.token)
        ):
            raise TatparyaError(
                f"a token has at least {_SHORTEST_TOKEN} ASCII characters and no spaces"
            )
        if self.most_upload <= 0 or self.most_waiting_jobs < 0 or self.keep_seconds <= 0:
            raise TatparyaError("the limits on uploads, jobs and their keeping must be positive")

    def answers_to(self, name: str) -> bool:
        """An address is safe off loopback: unlike a name, no other site can point it here."""
        known = (self.host.lower(), *map(str.lower, self.names))
        if is_loopback(name) or name in known:
            return True
        return not is_loopback(self.host) and _address(name) is not None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
