"""TLS and HTTPS verify their peer as Node does. The certificates are made for each run."""

import os
import shutil
import subprocess

import pytest

from tests.host.running import run_code, run_command, run_node

pytestmark = pytest.mark.skipif(shutil.which("openssl") is None, reason="openssl makes the certificates")

UNKNOWN_ISSUER = "UNABLE_TO_GET_ISSUER_CERT_LOCALLY"
PRELUDE = """
  const [fs, https, net, tls] = ['fs', 'https', 'net', 'tls'].map((name) => require(name));
  const { once } = require('events');
  const identity = (name) => ({ key: fs.readFileSync(`${name}.key`), cert: fs.readFileSync(`${name}.pem`, 'utf8') });
  const ca = identity('authority').cert;
  async function serving(options, use) {
    const server = https.createServer(options, (req, res) => req.pipe(res.setHeader('peer', req.socket.authorized)));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use(server.address().port);
    server.close().closeAllConnections();
  }
  const ask = (port, options, body = 'hello') => new Promise((resolve) => {
    https.request({ host: '127.0.0.1', port, method: 'POST', ...options }, async (res) => {
      resolve(`${res.socket.authorized} ${res.headers.peer} ${Buffer.concat(await res.toArray()).length}`);
    }).on('error', (error) => resolve(error.code)).end(body);
  }).then(console.log);
"""


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")

    def make(name, *options):
        key = "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", f"{name}.key"
        command = "openssl", "req", "-x509", *key, "-subj", f"/CN={name}", "-out", f"{name}.pem", *options
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    signed = "-CA", "authority.pem", "-CAkey", "authority.key"
    make("authority")
    make("server", *signed, "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1")
    make("other", *signed, "-addext", "subjectAltName=DNS:*.other.test")
    return folder


@pytest.fixture
def outputs(certificates, monkeypatch):
    monkeypatch.chdir(certificates)

    def run(code):
        program = f"{PRELUDE} (async () => {{ {code} }})();"
        expected = run_node("-e", program)
        # A lone certificate of an unknown issuer has two faults. Python reports the first, and Node the last.
        text = expected.stdout.replace("UNABLE_TO_VERIFY_LEAF_SIGNATURE", UNKNOWN_ISSUER)
        assert (expected.code, run_code(program)) == (0, (0, text, ""))
        return text.splitlines()

    return run


def test_the_chain_and_the_host_name_are_verified_by_default(outputs):
    lines = outputs("""
      await serving(identity('server'), async (port) => {
        await ask(port, { rejectUnauthorized: false });
        await ask(port, { ca }, Buffer.alloc(300000));
        await ask(port, {});
        await ask(port, { ca: 'no certificate' });
        await ask(port, { ca: [ca], host: 'localhost' });
        await ask(port, { ca, servername: 'wrong.test' });
        await ask(port, { ca, agent: false, checkServerIdentity: () => Object.assign(new Error(), { code: 'PIN' }) });
      });
      await serving(identity('authority'), (port) => ask(port, {}));
      await serving(identity('other'), async (port) => {
        for (const servername of [undefined, 'a.other.test', 'a.b.other.test']) await ask(port, { ca, servername });
      });""")
    assert lines[1:3] == ["true false 300000", UNKNOWN_ISSUER]
    assert lines.count("ERR_TLS_CERT_ALTNAME_INVALID") == 3


def test_a_server_can_demand_a_certificate_and_survives_bad_clients(outputs):
    lines = outputs("""
      await serving({ ...identity('server'), ca, requestCert: true }, async (port) => {
        await once(net.connect(port, '127.0.0.1').end('GET / HTTP/1.1\\r\\n\\r\\n').resume(), 'close');
        await once(net.connect(port, '127.0.0.1').end().resume(), 'close');
        await once(https.get({ host: '127.0.0.1', port, ca }), 'error');
        await ask(port, { ca, ...identity('other') });
      });""")
    assert lines == ["true true 5"]


def test_tls_can_take_over_a_connected_socket(outputs):
    lines = outputs("""
      const server = tls.createServer({ ...identity('server'), ALPNProtocols: ['b'] }, (socket) => socket.pipe(socket));
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const plain = net.connect(server.address().port, '127.0.0.1');
      await once(plain, 'connect');
      const socket = tls.connect({ socket: plain, ca, servername: 'localhost', ALPNProtocols: ['a', 'b'] });
      await once(socket, 'secureConnect');
      const { subject, subjectaltname, fingerprint256 } = socket.getPeerCertificate();
      console.log(socket.alpnProtocol, socket.getProtocol(), subject.CN, subjectaltname, fingerprint256);
      console.log(`${await socket.end('echo').toArray()}`);
      server.close();""")
    assert lines[1] == "echo"


def test_fetch_trusts_the_extra_authorities_of_the_environment(certificates):
    program = f"""{PRELUDE} serving(identity('server'), (port) => fetch(`https://localhost:${{port}}`)
      .then((response) => response.status, (error) => error.cause.code).then(console.log));"""
    for extra, printed in (("authority.pem", "200\n"), ("", f"{UNKNOWN_ISSUER}\n")):
        environment = os.environ | {"NODE_EXTRA_CA_CERTS": extra}
        assert run_command("-e", program, cwd=certificates, env=environment) == (0, printed, "")
