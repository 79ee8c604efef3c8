"""A threaded web service that runs its users' pricing rules. Each request gets a clean context, and limits.

python rules_service.py 8000
curl localhost:8000 -d '{"rule": "cart => total(cart) * 0.9", "cart": [{"price": 250, "count": 2}]}'
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import glassjs

LIBRARY = "function total(cart) { return cart.reduce((sum, item) => sum + item.price * item.count, 0) }"
LONGEST_REQUEST = 100_000

context = glassjs.Context(console=lambda stream, text: None)
context.eval(LIBRARY)  # once, however large it is
context.set_limits(timeout=0.2, memory_limit=16_000_000)


def apply_rule(rule, cart):
    with context.isolated():
        context.globals["rule"] = context.eval(f"({rule})", filename="rule.js")
        return context.call("rule", cart)  # plain data, which outlives the block


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        try:
            length = int(self.headers.get("Content-Length", 0))
            if not 0 <= length <= LONGEST_REQUEST:
                raise ValueError("The request is too long")
            request = json.loads(self.rfile.read(length))
            status, answer = 200, json.dumps({"price": apply_rule(request["rule"], request["cart"])}, allow_nan=False)
        except (glassjs.JSError, glassjs.LimitError) as error:
            status, answer = 422, json.dumps({"error": error.message})
        except (KeyError, RuntimeError, TypeError, ValueError) as error:
            status, answer = 400, json.dumps({"error": repr(error)})
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(answer.encode())


if __name__ == "__main__":
    with ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000), Handler) as server:
        print(f"Listening on port {server.server_port}", flush=True)
        server.serve_forever()
