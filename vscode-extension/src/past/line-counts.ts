/** How often each line has run, shown while the program is paused. */
import * as vscode from "vscode";
import type { LineCounts } from "./protocol";
import { type Run, sourceOf } from "./run";
import type { Runs } from "./runs";

const DEBUGGED = [{ scheme: "file" }, { scheme: "debug" }];

function hint(document: vscode.TextDocument, line: number, count: number): vscode.InlayHint {
  const part = new vscode.InlayHintLabelPart(`${count.toLocaleString()}×`);
  const target = { uri: document.uri, lineNumber: line };
  part.tooltip = "How often this line has run";
  part.command = { title: "All passes", command: "glassjs.allPasses", arguments: [target] };
  return Object.assign(new vscode.InlayHint(document.lineAt(line - 1).range.end, [part]), { paddingLeft: true });
}

/** Inlay hints, since a decoration would come after the inline values, and so often out of sight. */
export function registerLineCounts(runs: Runs): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<void>();
  const counted = new Map<vscode.TextDocument, LineCounts["lines"]>();
  let counting = new AbortController();

  async function count(run: Run, document: vscode.TextDocument, signal: AbortSignal): Promise<void> {
    const source = sourceOf(document.uri);
    const counts = await run
      .search<LineCounts>("glassjs/lineCounts", { source, quiet: true }, { signal, isBackground: true })
      .catch(() => undefined);
    if (counts && !signal.aborted) {
      counted.set(document, counts.lines);
      changed.fire();
    }
  }

  /** The adapter follows the lines of a saved file, but knows nothing of unsaved edits. */
  function update(): void {
    counting.abort();
    counting = new AbortController();
    const run = vscode.workspace.getConfiguration("glassjs").get("lineCounts") ? runs.current : undefined;
    const inSight = new Set(vscode.window.visibleTextEditors.map((editor) => editor.document));
    for (const document of new Set([...inSight, ...counted.keys()])) {
      if (run?.present && inSight.has(document) && !document.isDirty && run.hasLoaded(document.uri)) {
        void count(run, document, counting.signal);
      } else if (counted.delete(document)) {
        changed.fire();
      }
    }
  }

  return [
    vscode.languages.registerInlayHintsProvider(DEBUGGED, {
      onDidChangeInlayHints: changed.event,
      provideInlayHints: (document, { start, end }) =>
        (counted.get(document) ?? [])
          .filter(({ line }) => line > start.line && line <= Math.min(end.line + 1, document.lineCount))
          .map(({ line, count }) => hint(document, line, count)),
    }),
    runs.onDidChange(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => runs.current?.hasLoaded(document.uri) && update()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("glassjs") && update()),
  ];
}
