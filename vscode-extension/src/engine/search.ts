/** The search for glassjs and Python. This module knows nothing of VS Code. */
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

const WINDOWS = process.platform === "win32";
const ENVIRONMENTS = [".venv", "venv", "env"];
const COMMANDS = ["glassjs", "glassjs-lsp", "glassjs-dap"] as const;

export type Command = (typeof COMMANDS)[number];

export interface Surroundings {
  folders: string[];
  trusted: boolean;
  searchPath: string;
  /** The interpreters selected in the Python extension. */
  interpreters: string[];
}

export function executable(folder: string, name: string): string {
  return path.join(folder, WINDOWS ? `${name}.exe` : name);
}

export function scriptsOf(environment: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin");
}

function isInside(file: string, folder: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/** A link in the workspace is the workspace's choice, wherever it leads; so is a file there, whatever leads to it. */
function isFromWorkspace(file: string, folders: string[]): boolean {
  const real = [path.dirname(file), file].filter((each) => fs.existsSync(each)).map((each) => fs.realpathSync(each));
  const spellings = [file, ...real];
  return folders
    .flatMap((folder) => (fs.existsSync(folder) ? [folder, fs.realpathSync(folder)] : []))
    .some((folder) => spellings.some((spelling) => isInside(spelling, folder)));
}

function mayRun(file: string, { folders, trusted }: Surroundings): boolean {
  return trusted || !isFromWorkspace(file, folders);
}

/** Also true of the Microsoft Store's aliases: they can be run, but `stat` and `existsSync` fail on them. */
function hasEntry(file: string): boolean {
  try {
    fs.lstatSync(file);
    return true;
  } catch {
    return false;
  }
}

function pathFolders({ searchPath }: Surroundings): string[] {
  return searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
}

function hasGlassjs(folder: string, surroundings: Surroundings): boolean {
  const commands = COMMANDS.map((command) => executable(folder, command));
  return commands.every((file) => fs.existsSync(file) && mayRun(file, surroundings));
}

/** The folder of glassjs's commands: by a selected interpreter, in the workspace, on the PATH, or our own. */
export function findGlassjs(surroundings: Surroundings, ownEnvironment: string): string | undefined {
  const inWorkspace = surroundings.folders.flatMap((folder) => ENVIRONMENTS.map((name) => path.join(folder, name)));
  const candidates = [
    ...surroundings.interpreters.flatMap((python) => [path.dirname(python), scriptsOf(path.dirname(python))]),
    ...inWorkspace.map(scriptsOf),
    ...pathFolders(surroundings),
    scriptsOf(ownEnvironment),
  ];
  return candidates.find((folder) => hasGlassjs(folder, surroundings));
}

/** The folder of the commands, from a setting that names the `glassjs` command, its folder or its environment. */
export function findConfigured(setting: string, surroundings: Surroundings): string | undefined {
  const expanded = setting.replace(/^~(?=[\\/])/, () => os.homedir()).replace("${workspaceFolder}", ".");
  const bases = path.isAbsolute(expanded) ? [expanded] : surroundings.folders;
  return bases
    .map((base) => path.resolve(base, expanded))
    .filter((named) => fs.existsSync(named))
    .flatMap((named) => (fs.statSync(named).isDirectory() ? [named, scriptsOf(named)] : [path.dirname(named)]))
    .find((folder) => hasGlassjs(folder, surroundings));
}

export function findPythons(surroundings: Surroundings): string[] {
  const names = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
  const onPath = names.flatMap((name) => pathFolders(surroundings).map((folder) => executable(folder, name)));
  return [...surroundings.interpreters, ...onPath].filter((file) => hasEntry(file) && mayRun(file, surroundings));
}
