/** Asks the Python extension which interpreters the user has selected. This module does not import VS Code. */
import { setTimeout } from "node:timers/promises";

/** The part of ms-python.python's API that we use. */
export interface PythonApi<Uri> {
  environments: {
    getActiveEnvironmentPath(folder?: Uri): { path: string };
    resolveEnvironment(selected: { path: string }): Promise<{ executable: { uri?: { fsPath: string } } } | undefined>;
    onDidChangeActiveEnvironmentPath(listener: () => void): { dispose(): unknown };
  };
}

/** One for each folder that has one, or the window's. None if the extension is missing, fails or is too slow. */
export async function selectedInterpreters<Uri>(
  activating: PromiseLike<PythonApi<Uri>> | undefined,
  folders: Uri[],
  patienceMs = 10_000,
): Promise<string[]> {
  async function ask({ environments }: PythonApi<Uri>): Promise<string[]> {
    const scopes = folders.length ? folders : [undefined];
    const selected = scopes.map((each) => environments.getActiveEnvironmentPath(each));
    const resolved = await Promise.all(selected.map((each) => environments.resolveEnvironment(each)));
    return resolved.flatMap((environment) => environment?.executable.uri?.fsPath ?? []);
  }

  const timer = new AbortController();
  try {
    return await Promise.race([activating?.then(ask) ?? [], setTimeout(patienceMs, [], { signal: timer.signal })]);
  } catch {
    return [];
  } finally {
    timer.abort();
  }
}
