/** Serves panes as read-only files. After a reload VS Code restores those, and not a content provider's documents. */
import * as vscode from "vscode";
import { LISTING_SCHEME } from "../sources";
import type { Explorer } from "./explorer";
import { isPane } from "./options";
import type { Pane } from "./pane";

const BYTE_ORDER_MARK = "\ufeff"; // with it, the setting files.encoding does not apply

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

export function registerFileSystem(explorer: Explorer): vscode.Disposable[] {
  async function loaded(uri: vscode.Uri): Promise<Pane> {
    if (!isPane(uri)) {
      throw vscode.FileSystemError.FileNotFound(uri);
    }
    const pane = explorer.paneAt(uri);
    await pane.load();
    return pane;
  }

  const changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  const announce = (uri: vscode.Uri) => changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: changed.event,
    watch: () => new vscode.Disposable(() => undefined),
    async stat(uri) {
      const { modified, listing } = await loaded(uri);
      return { type: vscode.FileType.File, ctime: 0, mtime: modified, size: listing.text.length };
    },
    readFile: async (uri) => Buffer.from(BYTE_ORDER_MARK + (await loaded(uri)).listing.text),
    readDirectory: () => [],
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  return [
    vscode.workspace.registerFileSystemProvider(LISTING_SCHEME, provider, { isCaseSensitive: true, isReadonly: true }),
    explorer.onDidAnswer(({ uri }) => announce(uri)),
    // VS Code misses a change that comes while it is opening the file.
    vscode.workspace.onDidOpenTextDocument(({ uri }) => isPane(uri) && announce(uri)),
  ];
}
