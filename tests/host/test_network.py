"""Sockets and HTTP: the order of events beside Node's, the parser's properties, and the seam to the world."""

import json
import random
import socket

import pytest

from glassjs.host.node.network import http_syntax
from glassjs.program import Program
from glassjs.syntax.source import Source
from tests.host.running import effect_handlers, run_code, run_node

# Each end logs its own events, so that the kernel's timing between the two cannot matter. Data is logged as one text.
CONVERSATION = """
  const net = require('net');
  const LATER = [(f) => f(), process.nextTick, queueMicrotask, setImmediate];
  const act = (socket, steps, [halfOpen, pauses]) => new Promise((resolve) => {
    const log = [];
    let text = '';
    socket.allowHalfOpen = halfOpen;
    socket.on('data', (chunk) => { text += chunk; if (pauses) setImmediate(() => socket.resume(), socket.pause()); });
    for (const name of ['end', 'finish', 'error']) socket.on(name, () => log.push(name));
    socket.on('close', (hadError) => resolve([...log, text, hadError, socket.bytesRead, socket.bytesWritten].join()));
    for (const [index, [when, kind]] of steps.entries()) LATER[when](() => {
      log.push(`${kind} ${index}`);
      if (kind === 'write') socket.write(`<${index}>`, () => log.push(`wrote ${index}`));
      else if (kind === 'cork') socket.cork(), process.nextTick(() => socket.uncork());
      else LATER[1 + index % 2](() => log.push(`after ${index}`));
    });
  });
  const converse = ([clientSteps, serverSteps, style]) => new Promise((resolve) => {
    let served;
    const server = net.createServer((socket) => {
      socket.once('data', () => {
        served = act(socket, serverSteps, style);
        if (socket.allowHalfOpen) socket.on('end', () => socket.end('late'));
        setImmediate(() => setImmediate(() => socket.write('.')));
      });
    }).listen(0, '127.0.0.1', () => {
      const client = net.connect(server.address().port, '127.0.0.1', () => client.write('!'));
      let heard = '';
      client.on('data', async function listen(chunk) {
        if (!(heard += chunk).endsWith('.')) return;
        const acted = act(client.off('data', listen), clientSteps, [false, false]);
        setImmediate(() => setImmediate(() => client.end()));
        console.log(heard, await acted, await served);
        server.close(resolve);
      });
    });
  });
  (async () => { for (const plan of PLANS) await converse(plan); })();
"""


@pytest.mark.parametrize("seed", range(2))
def test_events_of_sockets_and_the_loop_come_in_nodes_order(seed):
    chance = random.Random(seed)

    def steps():
        return [[chance.randrange(4), chance.choice(["write", "write", "cork", "defer"])] for _ in range(8)]

    plans = [[steps(), steps(), [chance.random() < 0.5, chance.random() < 0.5]] for _ in range(12)]
    program = CONVERSATION.replace("PLANS", json.dumps(plans))
    expected = run_node("-e", program)
    assert expected.stdout.count("\n") == len(plans), expected.stderr
    assert run_code(program).stdout.split("\n") == expected.stdout.split("\n")


@pytest.mark.parametrize("seed", range(20))
def test_a_chunked_body_is_the_same_wherever_it_is_split(seed):
    chance = random.Random(seed)
    parts = [bytes(chance.choices(b"0a;\r\n", k=chance.randrange(1, 40))) for _ in range(8)]
    wire = b"".join(b"%x%b\r\n%b\r\n" % (len(part), chance.choice([b"", b";a=b"]), part) for part in parts) + b"0\r\n"
    body, rest, left = b"", b"", http_syntax.AT_SIZE
    while wire:
        size = chance.randrange(1, 9)
        rest, wire = rest + wire[:size], wire[size:]
        used, left, pieces = http_syntax.parse_chunks(rest, left)
        body, rest = body + b"".join(pieces), rest[used:]
    assert (body, rest, left) == (b"".join(parts), b"", http_syntax.AT_TRAILERS)


HEADS = {
    True: b"\r\nPOST /a?b HTTP/1.1\r\nHost: a\r\nContent-Length: 12\r\n\r\n",
    False: b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n",
}


@pytest.mark.parametrize("is_request", HEADS)
def test_the_start_of_a_head_asks_for_more(is_request):
    head = HEADS[is_request]
    assert {http_syntax.parse_head(head[:size], is_request, 100) for size in range(len(head))} == {None}
    assert http_syntax.parse_head(head + b"body", is_request, 100).size == len(head)


@pytest.mark.parametrize("is_request", HEADS)
def test_a_damaged_head_is_refused_or_has_clean_fields(is_request):
    chance, refused = random.Random(0), 0
    for _ in range(2000):
        damaged = bytearray(HEADS[is_request])
        damaged[chance.randrange(len(damaged))] = chance.choice(b"\0\r\n :\t\xb2\xff9a")
        try:
            head = http_syntax.parse_head(bytes(damaged), is_request, 100)
        except http_syntax.Malformed:
            refused += 1
        else:
            assert head is None or not set("".join(head.fields)) & set("\0\r\n")
    assert refused > 500


def test_a_name_that_is_not_found_gives_nodes_error(monkeypatch):
    def refuse(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "unknown")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    code = "fetch('http://localhost:8').catch(({ cause }) => console.log(cause.message, cause.code, cause.hostname))"
    assert run_code(code).stdout == "getaddrinfo ENOTFOUND localhost ENOTFOUND localhost\n"


def test_a_server_without_a_host_has_its_address_at_once():
    def answer(effect, arguments):
        if effect.name == "net.listen":  # in the world's place, so that nothing listens beyond loopback
            return "EAFNOSUPPORT" if arguments[1][0] == "::" else {"address": arguments[1][0], "port": 5}
        return effect.perform(*arguments)

    output = []
    code = "const server = require('net').createServer().listen(0); console.log(server.address()); server.close();"
    program = Program(Source(code), write=lambda _, text: output.append(text))
    program.host.effect_handler = answer
    assert (program.run(), output) == (0, ["{ address: '0.0.0.0', port: 5 }\n"])


def test_a_request_is_replayed_from_the_log_without_a_socket():
    code = """
      const server = require('http').createServer((req, res) => req.pipe(res)).listen(0, '127.0.0.1', async () => {
        const response = await fetch(`http://localhost:${server.address().port}`, { method: 'POST', body: 'once' });
        console.log(await response.text());
        server.close();
      });"""
    output, recording = [], []
    record, replay = effect_handlers(recording)
    for handler in record, replay:
        program = Program(Source(code), write=lambda _, text: output.append(text))
        program.host.effect_handler = handler
        assert program.run() == 0
    assert (output, recording) == (["once\n"], [])
