/** The Timeline view: the run's calls as a tree, then its output, exceptions and stops around the present. */
import * as vscode from "vscode";
import type { Page, Row } from "./protocol";
import { RowList } from "./row-list";
import type { Present, Run } from "./run";
import type { Runs } from "./runs";
import { actionNode, endOf, icon, type Node, placeText, PRESENT_ICON, rowNode, Tree } from "./tree";

const { Collapsed, None } = vscode.TreeItemCollapsibleState;
const EVENTS = 100;
const CALLS = "calls";

function presentNode(id: string, { frame, now, end }: Present): Node {
  const description = frame?.source && `${frame.name} at ${placeText(frame)}`;
  const tooltip = `After ${now.toLocaleString()} of the ${end.toLocaleString()} instructions that have run`;
  return { id, label: "Now", description, tooltip, iconPath: PRESENT_ICON };
}

function offerNodes({ culprit }: Present): Node[] {
  const ask = () => vscode.commands.executeCommand("glassjs.whyCulprit");
  return culprit ? [actionNode("offer", `Where did the value of ${culprit} come from?`, "question", ask)] : [];
}

export class TimelineView {
  private readonly tree = new Tree("glassjs.timeline", () => this.roots());
  private run?: Run;
  private changes = 0;
  private shown = { start: 0, count: EVENTS }; // which of the events
  private events: Page & { start: number } = { start: 0, rows: [], hasMore: false };
  private readonly callLists = new Map<number | undefined, RowList>(); // by the time of their parent
  private readonly searchedAt = new WeakMap<RowList, number>(); // at which stop
  private areCallsOpen = false;
  readonly subscriptions: vscode.Disposable[];

  constructor(private readonly runs: Runs) {
    const { view } = this.tree;
    this.subscriptions = [
      view,
      runs.onDidChange(() => this.update()),
      view.onDidChangeVisibility(() => this.update()),
      view.onDidExpandElement(({ element }) => (this.areCallsOpen ||= element.id === CALLS)),
      view.onDidCollapseElement(({ element }) => (this.areCallsOpen &&= element.id !== CALLS)),
    ];
  }

  private async update(): Promise<void> {
    const run = this.runs.current;
    const present = run?.present;
    if (run !== this.run) {
      this.events = { start: 0, rows: [], hasMore: false };
      this.shown = { start: 0, count: EVENTS };
    }
    if (run !== this.run || (present && present.changes.length !== this.changes)) {
      this.callLists.forEach((list) => list.cancel());
      this.callLists.clear();
      this.changes = present?.changes.length ?? 0;
    }
    this.run = run;
    this.tree.describe(run && !present && !run.refusal ? "running" : undefined);
    if (present && this.tree.view.visible) {
      const { start, count } = this.shown;
      if (present.pastEvents < start || present.pastEvents >= start + count) {
        this.shown = { start: Math.max(present.pastEvents - EVENTS / 2, 0), count: EVENTS };
      }
      await this.loadEvents();
      this.tree.reveal(() => this.aroundPresent());
    }
    this.tree.redraw();
  }

  /** The present and the row after it. A user who is among the calls, or has chosen a row, is left there. */
  private aroundPresent(): Node[] {
    const isChosen = this.tree.view.selection.some(({ time }) => time === this.run?.present?.now);
    const roots = this.areCallsOpen || isChosen ? [] : this.roots();
    const index = roots.findIndex((node) => node.id === "now");
    return index < 0 ? [] : roots.slice(index, index + 2).reverse();
  }

  private async loadEvents(earlier = 0, later = 0): Promise<void> {
    const { run } = this;
    const shown = (this.shown = { start: this.shown.start - earlier, count: this.shown.count + earlier + later });
    const page = await run?.request<Page>("glassjs/events", shown).catch(() => undefined); // it may have resumed
    if (page && shown === this.shown) {
      this.events = { ...page, start: shown.start };
      this.tree.redraw();
    }
  }

  private roots(): Node[] {
    const { run } = this;
    const { start, rows, hasMore } = this.events;
    if (run?.refusal) {
      return [{ id: "refusal", label: run.refusal, iconPath: icon("circle-slash") }];
    } else if (!run || !(run.present || rows.length)) {
      return [];
    }
    const nodes = rows.map((row, index) => rowNode(`event ${start + index}`, row));
    if (run.present) {
      const index = Math.max(run.present.pastEvents - start, 0);
      nodes.splice(index, 0, presentNode("now", run.present), ...offerNodes(run.present));
    }
    const children = () => this.calls(run, CALLS, undefined, true);
    const loadEarlier = () => this.loadEvents(Math.min(this.shown.start, EVENTS));
    return [
      { id: CALLS, label: "Calls", iconPath: icon("list-tree"), collapsibleState: Collapsed, children },
      ...(start ? [actionNode("earlier", "Earlier…", "ellipsis", loadEarlier)] : []),
      ...nodes,
      ...(hasMore ? [actionNode("later", "Later…", "ellipsis", () => this.loadEvents(0, EVENTS))] : []),
    ];
  }

  /** The arrow marks the calls that are under way, and the innermost of them has the row "Now". */
  private calls(run: Run, id: string, parent: Row | undefined, holdsPresent: boolean): Node[] {
    const list = this.callList(run, parent);
    const present = holdsPresent ? run.present : undefined;
    const now = present?.now ?? -1;
    const started = list.rows.filter((row) => row.time <= now).length;
    const latest = list.rows[started - 1];
    const current = latest && (latest.endTime ?? Infinity) >= now ? latest : undefined;
    const nodes = list.rows.map((row): Node => {
      const node = rowNode(`${id}/${row.time}`, row);
      const children = () => this.calls(run, node.id, row, row === current);
      const mark = row === current ? { iconPath: PRESENT_ICON } : {};
      return { ...node, ...mark, collapsibleState: row.hasChildren ? Collapsed : None, children };
    });
    if (present && !current && (started < nodes.length || list.state === "finished")) {
      nodes.splice(started, 0, presentNode(`${id}/now`, present));
    }
    return [...nodes, ...endOf(list, id, "No calls")];
  }

  /** It is searched when it is first shown, and again if the run has gone on and may have more for it. */
  private callList(run: Run, parent: Row | undefined): RowList {
    const question = { command: "calls", arguments: { parent: parent?.time } } as const;
    const list = this.callLists.get(parent?.time) ?? new RowList(run, question, this.tree.redraw);
    this.callLists.set(parent?.time, list);
    if (run.isPaused && run.present && list.state !== "searching" && this.searchedAt.get(list) !== run.stops) {
      const hasGrown = list.searchedUntil < Math.min(run.present.end, parent?.endTime ?? Infinity);
      const unended = list.rows.findIndex((row) => row.endTime === undefined);
      if (hasGrown && (unended >= 0 || list.state !== "unfinished" || !list.rows.length)) {
        this.searchedAt.set(list, run.stops);
        void list.load(unended < 0 ? undefined : unended);
      }
    }
    return list;
  }
}
