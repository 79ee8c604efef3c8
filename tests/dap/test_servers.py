"""Going back through a server's handler repeats no request and no response."""

import json
import socket
from pathlib import Path

EXPRESS = json.dumps(str(Path(__file__).parents[1] / "node_modules" / "express"))

EXPRESS_AND_FETCH = f"""\
const express = require({EXPRESS});
let hits = 0;
const app = express().use(express.json()).post("/double", (req, res) => {{
  hits++; // @count
  const result = req.body.n * 2; // @double
  res.json({{ result, hits }}); // @answer
}});
const server = app.listen(0, "127.0.0.1", async () => {{
  const init = {{ method: "POST", headers: {{ "content-type": "application/json" }}, body: '{{"n":21}}' }};
  const response = await fetch(`http://127.0.0.1:${{server.address().port}}/double`, init);
  console.log(await response.text());
  server.close(); // @close
}});
"""

PLAIN_SERVER = """\
const server = require("http").createServer((req, res) => {
  res.write("one "); // @write
  res.end("response"); // @end
  server.close(); // @close
});
server.listen(0, "127.0.0.1", () => {
  const { port } = server.address();
  console.log(port); // @listening
});
"""


def test_one_steps_back_through_an_express_handler_and_on_again(dap):
    dap.run_to(EXPRESS_AND_FETCH, "close")
    dap.break_at("answer")
    dap.move("reverseContinue")
    assert (dap.marker(), dap.evaluate("result")) == ("answer", "42")
    assert (dap.walk("stepBack", "stepBack"), dap.evaluate("hits")) == (["double", "count"], "0")
    assert dap.walk("next", "next") == ["double", "answer"]
    assert (dap.finish(), dap.output()) == (0, '{"result":42,"hits":1}\n')


def test_a_client_outside_the_program_gets_one_response(dap):
    dap.run_to(PLAIN_SERVER, "listening", "close")
    with socket.create_connection(("127.0.0.1", int(dap.evaluate("port")))) as client:
        client.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert dap.walk("continue", "stepBack", "stepBack", "next", "next") == ["close", "end", "write", "end", "close"]
        assert dap.finish() == 0
        with client.makefile("rb") as reply:
            assert reply.read().partition(b"\r\n\r\n")[2] == b"one response"
