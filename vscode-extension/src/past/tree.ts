/** What the Timeline and the Answer share. Labels and tooltips are plain strings, so a program's text stays text. */
import * as vscode from "vscode";
import type { Place, Row } from "./protocol";
import type { RowList } from "./row-list";

const REDRAW_MS = 50;

// By the kind of a row: an icon, and a colour of the theme.
const ICONS: Record<string, [string, string?]> = {
  output: ["output"],
  exception: ["error", "errorForeground"],
  breakpoint: ["debug-breakpoint", "debugIcon.breakpointForeground"],
  call: ["symbol-method"],
  pass: ["debug-step-over"],
  write: ["edit"],
  store: ["edit"],
  copy: ["arrow-right"],
  argument: ["debug-step-into"],
  return: ["debug-step-out"],
  yield: ["debug-step-out"],
  await: ["watch"],
  throw: ["zap"],
  literal: ["symbol-constant"],
  new: ["symbol-object"],
  computation: ["symbol-operator"],
  "built-in": ["library"],
  missing: ["warning", "list.warningForeground"],
  deletion: ["trash", "list.warningForeground"],
};

export const PRESENT_ICON = icon("debug-stackframe", "debugIcon.breakpointCurrentStackframeForeground");

export interface Node extends Omit<vscode.TreeItem, "id"> {
  id: string;
  time?: number;
  children?: () => Node[];
}

export function icon(name: string, colour?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(name, colour ? new vscode.ThemeColor(colour) : undefined);
}

/** A recording names its sources by their whole paths. */
export function placeText({ source, line }: Place): string {
  return source?.name ? `${source.name.replace(/.*[\\/]/, "")}:${line ?? ""}` : "";
}

export function actionNode(id: string, label: string, iconName: string, action: () => unknown): Node {
  const command = { command: "glassjs.activateRow", title: label, arguments: [action] };
  return { id, label, iconPath: icon(iconName), command };
}

export function rowNode(id: string, row: Row, label = row.summary): Node {
  const place = placeText(row);
  const where = [row.function, place].filter(Boolean).join(" at ");
  const isError = row.kind === "output" && row.value === "stderr";
  return {
    id,
    time: row.time,
    label,
    description: place,
    iconPath: isError ? icon("output", "errorForeground") : icon(...(ICONS[row.kind] ?? ["circle-outline"])),
    tooltip: [label, where, row.instruction, `After ${row.time.toLocaleString()} instructions`]
      .filter(Boolean)
      .join("\n"),
    accessibilityInformation: { label: `${row.kind}: ${label}, ${where}` },
    command: { command: "glassjs.goToTime", title: "Go to This Moment", arguments: [row.time] },
  };
}

/** The row that ends a list, unless the list is complete. */
export function endOf(list: RowList, parentId: string, ifEmpty: string): Node[] {
  const id = `${parentId}/end`;
  const note = (label: string, name: string) => [{ id, label, iconPath: icon(name) }];
  if (list.state === "searching") {
    return [{ ...actionNode(id, "Searching…", "loading~spin", () => list.cancel()), description: "select to cancel" }];
  } else if (list.state === "failed") {
    return note(list.failure, "circle-slash");
  } else if (list.state === "finished") {
    return list.rows.length ? [] : note(ifEmpty, "info");
  } else if (!list.canGoOn) {
    return note("The program has moved. For the rest, ask again.", "info");
  }
  const label = list.state === "cancelled" ? "Continue the search" : "More…";
  return [actionNode(id, label, "ellipsis", () => list.load())];
}

export class Tree implements vscode.TreeDataProvider<Node> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Node>;
  private timer?: NodeJS.Timeout;

  constructor(
    id: string,
    private readonly roots: () => Node[],
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
  }

  /** Several changes in a row are drawn once. */
  readonly redraw = (): void => {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changed.fire();
    }, REDRAW_MS);
  };

  describe(text: string | undefined): void {
    if (text !== this.view.description) {
      this.view.description = text;
    }
  }

  getTreeItem(node: Node): vscode.TreeItem {
    return Object.assign(new vscode.TreeItem(""), node);
  }

  getChildren(node?: Node): Node[] {
    return node ? (node.children?.() ?? []) : this.roots();
  }

  /** Only roots are revealed. */
  getParent(): undefined {
    return undefined;
  }

  /** Scroll to each of some roots in turn, once they have been drawn. They may be gone by then. */
  reveal(nodes: () => Node[]): void {
    setTimeout(() => {
      for (const node of this.view.visible ? nodes() : []) {
        this.view.reveal(node, { select: false }).then(undefined, () => undefined);
      }
    }, 4 * REDRAW_MS);
  }
}
