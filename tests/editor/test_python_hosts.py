"""JavaScript inside a Python program."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.editor

RULES = """\
function total(cart) {
  let sum = 0;
  sum += price(cart[0]);
  sum += price(cart[1]);
  return sum;
}
"""
SHOP = """\
import glassjs


def price(sku):
    cost = len(sku)
    return cost


context = glassjs.Context()
context.globals["price"] = price
# listen
context.run_file("rules.js")
result = context.globals["total"](["tea", "coffee"])
print("The total is", result)
"""
LISTEN = """\
import glassjs_dap
listener = glassjs_dap.listen(context)
print(listener.port, listener.token, flush=True)
listener.wait()"""


def project(host, **configuration):
    launch = {"configurations": [{"type": "glassjs", "name": "shop", **configuration}]}
    return {"rules.js": RULES, "shop.py": host, ".vscode/launch.json": json.dumps(launch)}


def test_attaching_to_a_host_that_runs_on_afterwards(vscode):
    window = vscode(project(SHOP.replace("# listen", LISTEN), request="attach"))
    source = window.open("rules.js")
    source.lens("instructions").click()
    expect(window.listing.line("<commonjs>")).to_be_visible()
    source.set_breakpoint("sum += price(cart[1])")
    with subprocess.Popen([sys.executable, "shop.py"], cwd=window.folder, stdout=subprocess.PIPE, text=True) as host:
        try:
            port, token = host.stdout.readline().split()
            window.page.keyboard.press("F5")
            window.answer("port", port)
            window.answer("token", token)
            window.expect_stop(source, "price(cart[1])")
            expect(window.row("variables", "sum")).to_contain_text("3")
            expect(window.listing.line("<script>")).to_be_visible()
            window.expect_stop(window.listing, "get_global")
            window.press_button("Disconnect")
            assert host.stdout.read() == "The total is 9\n"
        finally:
            host.kill()


def test_one_launch_steps_from_javascript_into_python_and_back(vscode):
    window = vscode(project(SHOP, request="launch", program="${file}"))
    rules = window.open("rules.js")
    rules.lens("instructions").wait_for()
    rules.set_breakpoint("sum += price(cart[0])")
    shop = window.open("shop.py")
    shop.set_breakpoint("print(")
    window.page.keyboard.press("F5")

    for call, sku in ("price(cart[0])", "'tea'"), ("price(cart[1])", "'coffee'"):
        window.expect_stop(rules, call)
        window.press_button("Step Into")
        window.expect_stop(shop, "cost = len(sku)")
        expect(window.row("variables", "sku")).to_contain_text(sku)
        window.press_button("Step Out")
        window.expect_stop(rules, call)
        window.press_button("Step Over")
    window.expect_stop(rules, "return sum")
    window.press_button("Continue")
    window.expect_stop(shop, "print(")
    window.press_button("Continue")
    window.expect_output("The total is 9")
