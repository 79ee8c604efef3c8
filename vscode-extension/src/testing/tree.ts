/** The tree of tests in the Testing view. The language server reads them from each file, and runs nothing. */
import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import type { LanguageServer } from "../language-server";
import { log, messageOf } from "../log";
import type { DeclaredTest, DeclaredTests } from "../protocol";
import { isSource, toRange } from "../sources";

const EXTENSIONS = "{js,jsx,mjs,cjs,ts,tsx,mts,cts}";
const TEST_FILES = ["{test,tests,spec,__tests__}/**/*", "{test,test-*,*.test,*-test,*_test,*.spec}"].map(
  (names) => `**/${names}.${EXTENSIONS}`,
);
const TYPING_PAUSE_MS = 300;

const isInstalled = (uri: vscode.Uri) => uri.path.split("/").includes("node_modules");

/** The script that starts the project's own mocha. Without one, `describe` and `it` are another framework's. */
export function findMocha(folder: string): string | undefined {
  const scripts = ["mocha.js", "mocha"].map((name) => path.join(folder, "node_modules", "mocha", "bin", name));
  const outer = path.dirname(folder);
  return scripts.find((script) => fs.existsSync(script)) ?? (outer === folder ? undefined : findMocha(outer));
}

export function childrenOf(items: vscode.TestItemCollection): vscode.TestItem[] {
  return [...items].map(([, item]) => item);
}

/** The names of an item's suites, and then its own. Those of a file are none. */
export function namesOf(item: vscode.TestItem): string[] {
  return item.parent ? [...namesOf(item.parent), item.id] : [];
}

export function fileOf(item: vscode.TestItem): vscode.TestItem {
  return item.parent ? fileOf(item.parent) : item;
}

export class TestTree {
  readonly controller = vscode.tests.createTestController("glassjs", "glassjs");
  readonly subscriptions: vscode.Disposable[];
  /** Of each file's item. */
  readonly frameworks = new WeakMap<vscode.TestItem, "node" | "mocha">();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private wantsAll = false;

  constructor(private readonly server: LanguageServer) {
    const { workspace } = vscode;
    const watchers = TEST_FILES.map((pattern) => workspace.createFileSystemWatcher(pattern));
    const removals = workspace.createFileSystemWatcher("**", true, true, false); // a folder goes with one event
    const edited = (document: vscode.TextDocument) => isSource(document) && this.readSoon(document.uri);
    this.controller.refreshHandler = this.controller.resolveHandler = () => {
      this.wantsAll = true;
      return this.readAll();
    };
    this.subscriptions = [
      new vscode.Disposable(() => this.controller.dispose()),
      ...watchers,
      removals,
      ...watchers.flatMap((each) => [each.onDidCreate, each.onDidChange].map((on) => on((uri) => this.readSoon(uri)))),
      removals.onDidDelete((uri) => this.forget(uri)),
      server.onDidStart(() => this.readAll()),
      workspace.onDidOpenTextDocument(edited),
      workspace.onDidCloseTextDocument(edited),
      workspace.onDidChangeTextDocument(({ document }) => edited(document)),
    ];
  }

  /** Files that are not open are read only once the Testing view has asked for them. */
  private async readAll(): Promise<void> {
    const open = vscode.workspace.textDocuments.filter(isSource).map((document) => document.uri);
    const searches = TEST_FILES.map((pattern) => vscode.workspace.findFiles(pattern, "**/{node_modules,.*}/**"));
    const uris = [...open, ...(this.wantsAll ? (await Promise.all(searches)).flat() : [])];
    for (const uri of new Map(uris.map((each) => [each.toString(), each])).values()) {
      await this.read(uri);
    }
  }

  private readSoon(uri: vscode.Uri): void {
    const key = uri.toString();
    clearTimeout(this.timers.get(key));
    const timer = setTimeout(() => {
      this.timers.delete(key);
      void this.read(uri);
    }, TYPING_PAUSE_MS);
    this.timers.set(key, timer);
  }

  private forget(removed: vscode.Uri): void {
    for (const { id } of childrenOf(this.controller.items)) {
      if (`${id}/`.startsWith(`${removed.toString()}/`)) {
        this.controller.items.delete(id);
      }
    }
  }

  private async read(uri: vscode.Uri): Promise<void> {
    if (uri.scheme !== "file" || isInstalled(uri)) {
      return;
    }
    try {
      const answer = await this.server.askIfRunning<DeclaredTests>("glassjs/tests", uri);
      if (answer) {
        this.show(uri, answer);
      }
    } catch (error) {
      log.warn(`No tests were read from ${uri.fsPath}: ${messageOf(error)}`);
      this.forget(uri);
    }
  }

  private show(uri: vscode.Uri, { framework, tests }: DeclaredTests): void {
    if (!framework || (framework === "mocha" && !findMocha(path.dirname(uri.fsPath)))) {
      this.forget(uri);
      return;
    }
    const file = this.itemIn(this.controller.items, uri.toString(), vscode.workspace.asRelativePath(uri), uri);
    this.frameworks.set(file, framework);
    this.showChildren(file, tests);
  }

  /** Tests of one name are one item, since a run chooses and reports them by name. */
  private showChildren(parent: vscode.TestItem, tests: DeclaredTest[]): void {
    const namesakes = new Map<string, DeclaredTest[]>();
    for (const test of tests) {
      namesakes.set(test.name, [...(namesakes.get(test.name) ?? []), test]);
    }
    const items = [...namesakes].map(([name, declarations]) => {
      const item = this.child(parent, name);
      item.range = declarations[0] && toRange(declarations[0].range);
      const inner = declarations.flatMap((each) => each.children);
      this.showChildren(item, inner);
      return item;
    });
    parent.children.replace(items);
  }

  /** It is made if need be: only a run tells of a test whose name is computed. */
  child(parent: vscode.TestItem, name: string): vscode.TestItem {
    return this.itemIn(parent.children, name, name, parent.uri);
  }

  private itemIn(items: vscode.TestItemCollection, id: string, label: string, uri?: vscode.Uri): vscode.TestItem {
    const item = items.get(id) ?? this.controller.createTestItem(id, label, uri);
    items.add(item);
    return item;
  }
}
