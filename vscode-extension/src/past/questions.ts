/** The commands that ask: each finds out what the user means, and hands the question on. */
import * as vscode from "vscode";
import { messageOf, withoutIcons, withoutLinks } from "../log";
import { nameOf, NO_SOURCE } from "../sources";
import type { AnswerView } from "./answer";
import type { Page, Row } from "./protocol";
import { type Run, sourceOf } from "./run";
import type { Runs } from "./runs";
import { placeText } from "./tree";

const NAME = String.raw`[#$_\p{ID_Start}][$\p{ID_Continue}]*`;
const ELEMENTS = String.raw`(?:\[[^[\]]*\])*`;
const PATH = String.raw`(?:${NAME}${ELEMENTS}\??\.)*${NAME}`;
const PATH_AT_END = new RegExp(`${PATH}$`, "u");
const WHOLE_PATH = new RegExp(String.raw`^${PATH}${ELEMENTS}(?:\.get\([^()]*\))?$`, "u");
const REST_OF_NAME = /^[$\p{ID_Continue}]*/u;
const LONGEST_PATH = 200;
const OUTPUT_LINES = 500;

/** What the menus of the Variables and Watch views pass. */
interface VariableTarget {
  container?: { variablesReference?: number };
  variable: { name: string; evaluateName?: string };
}

/** What the menu of a line number passes. */
interface LineTarget {
  uri: vscode.Uri;
  lineNumber: number;
}

function has<T>(target: unknown, key: keyof T): target is T {
  return typeof target === "object" && target !== null && key in target;
}

/**
 * The variable or property that is selected, or else at the cursor, with the objects that lead to it.
 * Any other selection is passed over: at a stop, VS Code selects the whole statement.
 */
function expressionAtCursor(): string {
  const editor = vscode.window.activeTextEditor;
  if (!editor?.selection.isEmpty) {
    return WHOLE_PATH.exec(editor?.document.getText(editor.selection).trim() ?? "")?.[0] ?? "";
  }
  const { line, character } = editor.selection.active;
  const { text } = editor.document.lineAt(line);
  const rest = REST_OF_NAME.exec(text.slice(character))?.[0] ?? "";
  return PATH_AT_END.exec(text.slice(Math.max(character - LONGEST_PATH, 0), character) + rest)?.[0] ?? "";
}

function orCancel<T>(given: T | undefined): T {
  if (!given) {
    throw new vscode.CancellationError();
  }
  return given;
}

/** The editor's menu passes a URI, and the palette nothing. */
async function subjectOf(target: unknown): Promise<{ name: string; arguments: object }> {
  let expression: string;
  if (has<VariableTarget>(target, "variable")) {
    const { name, evaluateName = name } = target.variable;
    const variablesReference = target.container?.variablesReference;
    if (variablesReference) {
      return { name: evaluateName, arguments: { variablesReference, name } };
    }
    expression = evaluateName;
  } else {
    const value = expressionAtCursor();
    const prompt = "A variable, a property or a register such as $r3";
    expression = target && value ? value : orCancel((await vscode.window.showInputBox({ prompt, value }))?.trim());
  }
  const item = vscode.debug.activeStackItem;
  const frameId = item instanceof vscode.DebugStackFrame && item.session.type === "glassjs" ? item.frameId : undefined;
  return { name: expression, arguments: { expression, frameId } };
}

function lineOf(target: unknown) {
  const editor = vscode.window.activeTextEditor;
  const atCursor = editor && { uri: editor.document.uri, lineNumber: editor.selection.start.line + 1 };
  const { uri, lineNumber: line } = (has<LineTarget>(target, "lineNumber") ? target : atCursor) ?? {};
  if (!uri || !["file", "debug"].includes(uri.scheme)) {
    throw new Error(NO_SOURCE);
  } else if (vscode.workspace.textDocuments.some((each) => each.isDirty && each.uri.toString() === uri.toString())) {
    throw new Error(`Save ${nameOf(uri)} first, so that its lines can be matched with those that have run.`);
  }
  return { name: `${nameOf(uri)}:${line}`, arguments: { source: sourceOf(uri), line } };
}

/** The adapter searches, since the output may be longer than a list can hold. */
function pickOutput(run: Run): Promise<Row | undefined> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { row?: Row }>();
  picker.placeholder = "Type a part of the output, to go to the moment that printed it";
  const search = async (text: string) => {
    const items = await run.request<Page>("glassjs/events", { kinds: ["output"], text, count: OUTPUT_LINES }).then(
      ({ rows, hasMore }) => [
        ...rows.map((row) => ({ label: withoutIcons(row.text), description: withoutIcons(placeText(row)), row })),
        ...(hasMore ? [{ label: "There is more: type to narrow it down" }] : []),
      ],
      (error: unknown) => [{ label: withoutIcons(messageOf(error)) }],
    );
    if (text === picker.value) {
      picker.items = items.map((item) => ({ ...item, alwaysShow: true }));
    }
  };
  return new Promise((resolve) => {
    picker.onDidChangeValue(search);
    picker.onDidAccept(() => {
      resolve(picker.selectedItems[0]?.row);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
    void search("");
  });
}

export class Questions {
  private logMessage = "";
  private readonly offeredAt = new WeakMap<Run, number>(); // at which stop

  constructor(
    private readonly runs: Runs,
    private readonly answer: AnswerView,
  ) {}

  async aboutValue(command: "why" | "writes", target: unknown): Promise<void> {
    const run = this.runs.requirePaused();
    const subject = await subjectOf(target);
    const title = command === "why" ? `Where ${subject.name} came from` : `All writes to ${subject.name}`;
    await this.answer.ask(run, title, { command, arguments: subject.arguments, isAboutThisStop: true });
  }

  /** At "Cannot read properties of undefined" and the like. */
  async offerCulprit(): Promise<void> {
    const run = this.runs.current;
    const culprit = run?.isPaused && run.present?.culprit;
    if (culprit && this.offeredAt.get(run) !== run.stops) {
      this.offeredAt.set(run, run.stops);
      const message = withoutLinks(`The program could not use the value of ${culprit}.`);
      if (await vscode.window.showInformationMessage(message, "Where Did It Come From?")) {
        await vscode.commands.executeCommand("glassjs.whyCulprit");
      }
    }
  }

  async aboutCulprit(): Promise<void> {
    const run = this.runs.requirePaused();
    if (!run.present?.culprit) {
      throw new Error("The program is no longer at that exception.");
    }
    const title = `Where ${run.present.culprit} came from`;
    await this.answer.ask(run, title, { command: "why", arguments: {}, isAboutThisStop: true });
  }

  async allPasses(target: unknown): Promise<void> {
    const run = this.runs.requirePaused();
    const line = lineOf(target);
    await this.answer.ask(run, `All passes of ${line.name}`, { command: "hits", arguments: line.arguments });
  }

  async logPoint(target: unknown): Promise<void> {
    const run = this.runs.requirePaused();
    const line = lineOf(target);
    const prompt = "The message for each pass of this line. Expressions go in braces";
    const given = await vscode.window.showInputBox({ prompt, placeHolder: "sum is {sum}", value: this.logMessage });
    const logMessage = (this.logMessage = orCancel(given));
    const question = { command: "hits", arguments: { ...line.arguments, logMessage } } as const;
    await this.answer.ask(run, `${logMessage} at ${line.name}`, question);
  }

  async goToPass(side: "before" | "after"): Promise<void> {
    const run = this.runs.requirePaused();
    const line = lineOf(undefined);
    const { now } = await run.request<{ now: number }>("glassjs/timeline");
    const [pass] = (await run.search<Page>("glassjs/hits", { ...line.arguments, [side]: now, count: 1 })).rows;
    if (pass) {
      await run.goTo(pass.time);
    } else {
      const note = side === "before" ? "This line has no earlier pass" : "This line has had no later pass so far";
      vscode.window.setStatusBarMessage(note, 5000);
    }
  }

  async goToOutput(): Promise<void> {
    const run = this.runs.requirePaused();
    await run.goTo(orCancel(await pickOutput(run)).time);
  }
}
