// Runs a Python file under Pyodide, with some folders of this machine on its path.
//
//     node in_pyodide.mjs SCRIPT FOLDER...
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, ...folders] = process.argv.slice(2);
const pyodide = await loadPyodide();
const mounts = folders.map((folder, index) => {
  pyodide.mountNodeFS(`/mounted${index}`, folder);
  return `/mounted${index}`;
});
pyodide.runPython(`import sys; sys.dont_write_bytecode = True; sys.path += ${JSON.stringify(mounts)}`);
await pyodide.runPythonAsync(readFileSync(script, "utf8")).catch((error) => {
  console.error(error.message); // Node would first quote a line of megabytes
  process.exitCode = 1;
});
