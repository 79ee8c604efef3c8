/**
 * The extension's own Python environment. Each installation makes a new one and then switches a pointer file to it,
 * because a server or a debugger, in any window, may be running from the old one. This module knows nothing of VS Code.
 */
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

export class OwnEnvironment {
  private readonly pointer: string;

  /** `first` is the environment that is used while there is no pointer. New ones are made in `parent`. */
  constructor(
    private readonly first: string,
    // What a Python from the Microsoft Store writes under AppData is redirected to where only it can see it.
    private readonly parent = process.platform === "win32" ? path.join(os.homedir(), ".glassjs") : path.dirname(first),
  ) {
    this.pointer = `${first}.current`;
  }

  get folder(): string {
    return fs.existsSync(this.pointer) ? fs.readFileSync(this.pointer, "utf8") : this.first;
  }

  /** If `build` fails, nothing has changed. */
  async replace(build: (folder: string) => Promise<void>): Promise<void> {
    fs.mkdirSync(this.parent, { recursive: true });
    fs.mkdirSync(path.dirname(this.pointer), { recursive: true });
    const folder = fs.mkdtempSync(path.join(this.parent, `${path.basename(this.first)}-`));
    try {
      await build(folder);
    } catch (error) {
      // A folder that cannot be removed is never used, and must not hide why the build ended.
      await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
      throw error;
    }
    const draft = `${this.pointer}-${path.basename(folder)}`;
    fs.writeFileSync(draft, folder);
    fs.renameSync(draft, this.pointer);
  }
}
