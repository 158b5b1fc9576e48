"""Reaching Discord through the proxy that `HTTPS_PROXY` names, which discord.py ignores."""

import urllib.request
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field

import aiohttp
from aiohttp.connector import Connection
from aiohttp.tracing import Trace
from yarl import URL

from bot.settings import SettingsProblem, sources


@dataclass(frozen=True, slots=True)
class Proxy:
    address: URL
    """It has no password, as aiohttp's errors quote it."""
    headers: dict[str, str] = field(repr=False)
    exempt: str
    """The hosts to reach directly, as `NO_PROXY` lists them."""


def configured_proxy() -> Proxy | None:
    """The proxy that the environment names or, failing that, `.env`."""
    in_file = sources.read_env_file(sources.ENV_FILE)[0] if sources.ENV_FILE.is_file() else {}
    in_environment = urllib.request.getproxies_environment()
    given, exempt = (
        sources.unwrapped(in_environment.get(name) or in_file.get(f"{name.upper()}_PROXY", ""))
        for name in ("https", "no")
    )
    if not given:
        return None
    with suppress(ValueError):
        url = URL(given if "://" in given else f"http://{given}")
        # An unescaped password can pass for a port and a path, and would be logged as such.
        if url.scheme in ("http", "https") and url.host and str(url.relative()) in ("", "/"):
            login = b64encode(f"{url.user or ''}:{url.password or ''}".encode()).decode()
            headers = {"Proxy-Authorization": f"Basic {login}"} if url.user or url.password else {}
            return Proxy(url.origin(), headers, exempt)
    raise SettingsProblem(
        "HTTPS_PROXY must look like http://host:3128 or http://user:password@host:3128, with any "
        "/, ? or # in the password percent-encoded. SOCKS does not work."
    )


class ProxiedConnector(aiohttp.TCPConnector):
    """Chooses the way for each request, as Discord's API and its gateway are different hosts."""

    def __init__(self, proxy: Proxy | None) -> None:
        super().__init__(limit=0)  # no limit, as in discord.py's own connector
        self._proxy = proxy

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Trace],
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109 (aiohttp's own signature)
    ) -> Connection:
        if (proxy := self._proxy) and req.is_ssl() and not _is_exempt(req.url, proxy):
            req.update_proxy(proxy.address, None, proxy.headers)
        return await super().connect(req, traces, timeout)


def _is_exempt(url: URL, proxy: Proxy) -> bool:
    host, proxies = f"{url.host}:{url.port}", {"no": proxy.exempt}
    return bool(urllib.request.proxy_bypass_environment(host, proxies))  # type: ignore[attr-defined]
