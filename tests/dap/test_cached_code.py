"""The debugger fills the code cache, even if it leaves the program halfway, and sees the same program with it."""

from tests.dap.client import Client

PROGRAM = """function twice(n) {
  const result = n * 2;
  return result; // @inside
}
console.log([1, 2].map(twice));"""


def test_a_second_launch_stops_at_the_same_place(tmp_path, monkeypatch):
    monkeypatch.setenv("GLASSJS_CACHE", str(tmp_path / "cache"))
    seen, entries = [], []
    for _ in range(2):
        client = Client(tmp_path)
        try:
            client.run_to(PROGRAM, "inside")
            client.move("stepBack")
            seen.append(
                (
                    client.ask("stackTrace", threadId=1),
                    client.ask("evaluate", expression="n", frameId=client.top()["id"]),
                )
            )
            client.ask("disconnect")
        finally:
            client.close()
        entries.append({path.name: path.stat().st_ino for path in (tmp_path / "cache").iterdir()})
    assert seen[0] == seen[1]
    assert entries[0] == entries[1] != {}
