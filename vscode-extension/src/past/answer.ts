/** The Answer view: the rows of the latest question. An operand opens to the answer for its own value. */
import * as vscode from "vscode";
import type { Operand, Row } from "./protocol";
import { type Question, RowList } from "./row-list";
import type { Run } from "./run";
import type { Runs } from "./runs";
import { endOf, icon, type Node, PRESENT_ICON, rowNode, Tree } from "./tree";

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
const VIEW = "glassjs.answer";

interface Answer {
  id: string;
  title: string;
  question: Question;
  changes: number; // how many of the user's changes to the program it has heeded
  lists: Map<string, RowList>; // by the id of their parent
}

export class AnswerView {
  private readonly tree = new Tree(VIEW, () => this.roots());
  private readonly answers = new WeakMap<Run, Answer>();
  private asked = 0;
  private isSearching = false;
  readonly subscriptions: vscode.Disposable[];

  constructor(private readonly runs: Runs) {
    this.subscriptions = [this.tree.view, runs.onDidChange(() => this.heedChanges())];
  }

  async ask(run: Run, title: string, question: Question): Promise<void> {
    this.cancel();
    const id = `answer ${++this.asked}`;
    const list = new RowList(run, question, () => this.update());
    const changes = run.present?.changes.length ?? 0;
    this.answers.set(run, { id, title, question, changes, lists: new Map([[id, list]]) });
    const search = vscode.window.withProgress({ location: { viewId: VIEW } }, () => list.load());
    await Promise.all([search, vscode.commands.executeCommand(`${VIEW}.focus`)]);
  }

  cancel(): void {
    this.answer?.lists.forEach((list) => list.cancel());
  }

  private get answer(): Answer | undefined {
    return this.runs.current && this.answers.get(this.runs.current);
  }

  private heedChanges(): void {
    const { answer } = this;
    const changes = this.runs.current?.present?.changes;
    if (answer && changes) {
      const earliest = Math.min(...changes.slice(answer.changes));
      answer.lists.forEach((list) => list.forgetAfter(earliest));
      answer.changes = changes.length;
    }
    this.update();
  }

  private update(): void {
    const { answer } = this;
    const isSearching = [...(answer?.lists.values() ?? [])].some((list) => list.state === "searching");
    if (isSearching !== this.isSearching) {
      this.isSearching = isSearching;
      void vscode.commands.executeCommand("setContext", "glassjs.isSearching", isSearching);
    }
    this.tree.describe(answer?.title);
    this.tree.redraw();
  }

  private roots(): Node[] {
    const { answer } = this;
    const run = this.runs.current;
    return run && answer ? this.nodes(run, answer, answer.id, answer.question) : [];
  }

  private nodes(run: Run, answer: Answer, id: string, question: Question): Node[] {
    let list = answer.lists.get(id);
    if (!list) {
      answer.lists.set(id, (list = new RowList(run, question, () => this.update())));
      void list.load();
    }
    const nodes = list.rows.map((row, index) => {
      const node = row.kind === "pass" ? passNode(`${id}/${index}`, row, index) : valueNode(`${id}/${index}`, row);
      const operands = row.operands ?? [];
      const children = () => operands.map((each, at) => this.operandNode(run, answer, `${node.id}.${at}`, each));
      const mark = row.time === run.present?.now ? { iconPath: PRESENT_ICON } : {};
      return { ...node, ...mark, collapsibleState: operands.length ? Expanded : None, children };
    });
    return [...nodes, ...endOf(list, id, "Nothing was found")];
  }

  private operandNode(run: Run, answer: Answer, id: string, { name, value, operand }: Operand): Node {
    return {
      id,
      label: `${name} = ${value}`,
      tooltip: `${name} = ${value}\nOpen it to see where this value came from`,
      iconPath: icon("symbol-variable"),
      collapsibleState: Collapsed,
      children: () => this.nodes(run, answer, id, { command: "why", arguments: { operand } }),
    };
  }
}

function passNode(id: string, row: Row, index: number): Node {
  return rowNode(id, row, `${index + 1}.  ${row.text}`);
}

/** The summary of a write or a link starts with its value. */
function valueNode(id: string, row: Row): Node {
  const node = rowNode(id, row);
  const description = [node.description, row.instruction].filter(Boolean).join("  ·  ");
  return { ...node, description, label: { label: row.summary, highlights: [[0, row.value?.length ?? 0]] } };
}
