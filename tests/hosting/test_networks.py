"""Certificates and proxies, with the stand-in behind TLS. Every server here is on loopback."""

import asyncio
import os
import shutil
import ssl
import subprocess
from base64 import b64encode
from contextlib import suppress

import pytest

from bot.delivery.proxy import configured_proxy
from bot.settings import SettingsProblem
from tests.process.steps import solo
from tests.standin.process import standin_bot, until
from tests.support import dictionaries
from tests.support.messages import text

PASSWORD, AS_IN_URL = "open/se@same", "open%2Fse%40same"
LOGIN = b64encode(f"host:{PASSWORD}".encode()).decode()


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """A folder with a root of the tests' own, and a certificate from it for 127.0.0.1."""
    if not shutil.which("openssl"):
        pytest.skip("this needs openssl")
    folder = tmp_path_factory.mktemp("certificates")
    (folder / "empty.cnf").write_text("[req]\ndistinguished_name = name\n[name]\n")
    new = "openssl req -config empty.cnf -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    for options in (
        "-subj /CN=root -keyout root.key -out root.pem -addext keyUsage=keyCertSign "
        "-addext basicConstraints=critical,CA:TRUE -addext subjectKeyIdentifier=hash",
        "-subj /CN=site -keyout site.key -out site.pem -CA root.pem -CAkey root.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext authorityKeyIdentifier=keyid",
    ):
        subprocess.run(f"{new} {options}".split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
async def stopped(tmp_path, certificates):
    dictionaries.build_all()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificates / "site.pem", certificates / "site.key")
    roots = str(certificates / "root.pem")
    async with standin_bot(tmp_path, tls, STANDIN_QUICK="1", SSL_CERT_FILE=roots) as bot:
        bot.control_time()
        bot.discord.stalled = bot.waited_for_cpu
        yield bot
    print(bot.log)


class Tunnels:
    """A proxy that asks for a password, and leads only to the stand-in."""

    def __init__(self, standin):
        self.standin, self.url = standin, ""
        self.tunnels, self.is_shut = [], False

    @property
    def opened(self):
        return len(self.tunnels)

    def shut(self):
        self.is_shut = True
        for writer in self.tunnels:
            writer.close()

    async def serve(self, reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if f"Basic {LOGIN}\r\n" not in head:
            writer.write(b"HTTP/1.1 407 Who\r\nContent-Length: 0\r\n\r\n")
        elif not head.startswith(f"CONNECT {self.standin} ") or self.is_shut:
            writer.write(b"HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n")
        else:
            self.tunnels.append(writer)
            far_reader, far_writer = await asyncio.open_connection(*self.standin.split(":"))
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))
        writer.close()

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()


@pytest.fixture
async def proxy(stopped):
    tunnels = Tunnels(stopped.discord.address)
    server = await asyncio.start_server(tunnels.serve, "127.0.0.1", 0)
    tunnels.url = f"http://host:{AS_IN_URL}@127.0.0.1:{server.sockets[0].getsockname()[1]}"
    stopped.environment["HTTPS_PROXY"] = tunnels.url
    yield tunnels
    server.close()


def leaks(output):
    return [part for part in (PASSWORD, AS_IN_URL, LOGIN) if part in output]


@pytest.mark.parametrize("command", [(), ("check",)], ids=["run", "check"])
async def test_missing_root_certificates_are_named_with_their_cure(stopped, command):
    stopped.environment |= {"SSL_CERT_FILE": os.devnull, "SSL_CERT_DIR": str(stopped.folder)}
    code, output = await stopped.run(*command)
    cure = ("root certificates", "Install Certificates.command", "SSL_CERT_FILE")
    assert (code, [part for part in cure if part not in output]) == (1, [])
    assert [part for part in ("firewall", "tries again", "Traceback") if part in output] == []


async def test_another_sites_certificate_is_named_and_waited_out(stopped, certificates):
    stopped.discord.tls.load_cert_chain(certificates / "root.pem", certificates / "root.key")
    await stopped.launch()
    await until(lambda: "bad certificate" in stopped.log and "tries again" in stopped.log)
    stopped.discord.tls.load_cert_chain(certificates / "site.pem", certificates / "site.key")
    await until(lambda: "Ready as" in stopped.log)


async def test_check_and_play_go_through_the_proxy_and_keep_its_password(stopped, proxy):
    stopped.environment["CODEBREAKER_LOG_LEVEL"] = "DEBUG"
    code, output = await stopped.run("check")
    assert (code, proxy.opened) == (0, 1)
    await stopped.start()
    assert "6 guesses left" in text((await solo(stopped))[1])
    assert 3 <= proxy.opened < len(stopped.discord.calls)  # connections are kept and used again
    assert leaks(output + stopped.log + (await stopped.run("status"))[1]) == []


async def test_so_does_the_gateway_whose_tracebacks_keep_it_too(stopped, proxy):
    await stopped.start()
    proxy.shut()
    await until(lambda: "ClientHttpProxyError: 403" in stopped.log)
    assert leaks(stopped.log) == []


async def test_a_wrong_password_is_blamed_on_the_proxy(stopped, proxy):
    stopped.environment["HTTPS_PROXY"] = proxy.url.replace("host:", "guest:")
    code, output = await stopped.run("check")
    assert (code, "HTTP 407 from the proxy" in output, leaks(output)) == (1, True, [])


@pytest.mark.parametrize(("exempt", "opened"), [("a.test, 127.0.0.1", 0), ("*", 0), ("a.test", 1)])
async def test_no_proxy_names_the_hosts_to_reach_directly(stopped, proxy, exempt, opened):
    stopped.environment["NO_PROXY"] = exempt
    assert ((await stopped.run("check"))[0], proxy.opened) == (0, opened)


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})
    return os.environ


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "https_proxy"])
@pytest.mark.parametrize("given", ["http://a.test:3128/", "a.test:3128", '"u:p@a.test:3128"'])
def test_a_proxy_is_read_as_hosts_write_it(environment, name, given):
    assert configured_proxy() is None
    environment[name] = given
    assert str(configured_proxy().address) == "http://a.test:3128"


def test_the_env_file_names_a_proxy_unless_the_environment_does(environment, tmp_path):
    (tmp_path / ".env").write_text("HTTPS_PROXY=http://a.test\nNO_PROXY=c.test")
    assert (configured_proxy().address.host, configured_proxy().exempt) == ("a.test", "c.test")
    environment["HTTPS_PROXY"] = "http://b.test"
    assert configured_proxy().address.host == "b.test"


@pytest.mark.parametrize(
    "given",
    ["socks5://u:987@a.test", "http://", *(f"http://u:987{sign}x@a.test" for sign in "/?#[")],
)
def test_an_unusable_proxy_is_refused_without_being_quoted(environment, given):
    environment["HTTPS_PROXY"] = given
    with pytest.raises(SettingsProblem, match="HTTPS_PROXY must look like") as problem:
        configured_proxy()
    assert "987" not in str(problem.value)
