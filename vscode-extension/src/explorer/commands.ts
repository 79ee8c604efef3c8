/** The commands that open panes and change what they show. */
import * as vscode from "vscode";
import type { Engine } from "../engine/engine";
import type { LanguageServer } from "../language-server";
import type { Listing, Position } from "../protocol";
import { bringIntoSight, columnBeside, editorsOf, newColumn, sameUri, toRange } from "../sources";
import { completeStep } from "../walkthrough";
import { countInstructions } from "./counts";
import type { Explorer } from "./explorer";
import type { JitDecisions } from "./jit";
import { hasRunningPcs, type PaneOptions, paneUri, stageTitle, titleOf } from "./options";
import type { Pane } from "./pane";
import { dependsOnOptimiser, type Stage, STAGES } from "./stages";
import { openTab, type PaneTab, paneTabs, replaceTab, tabsOf } from "./tabs";

/** What a command was given: a source, and the pane whose button or lens it was. */
export interface Target {
  source: vscode.Uri;
  pane?: vscode.Uri;
}

async function pick<Item extends vscode.QuickPickItem>(items: Item[], placeHolder: string): Promise<Item> {
  const chosen = await vscode.window.showQuickPick(items, { placeHolder });
  if (!chosen) {
    throw new vscode.CancellationError();
  }
  return chosen;
}

async function pickStage(placeHolder: string, current?: Stage): Promise<Stage> {
  const choices = STAGES.map((each) => (each.id === current ? { ...each, label: `${each.label} $(check)` } : each));
  return (await pick(choices, placeHolder)).id;
}

/** The pane that a command is about, if the source has one that suits. */
function tabFor({ source, pane }: Target, suits: (options: PaneOptions) => boolean = () => true): PaneTab | undefined {
  const tabs = tabsOf(source).filter(({ panes }) => suits(panes[0]));
  return tabs.find(({ panes }) => pane && sameUri(paneUri(panes[0]), pane)) ?? tabs[0];
}

function plain(source: vscode.Uri): PaneOptions {
  return { source: source.toString(), stage: "bytecode", optimised: true };
}

function optionsFor(target: Target): PaneOptions {
  return tabFor(target)?.panes[0] ?? plain(target.source);
}

export class ExplorerCommands {
  constructor(
    private readonly explorer: Explorer,
    private readonly server: LanguageServer,
    private readonly engine: Engine,
    private readonly jit: JitDecisions,
  ) {}

  async showBytecode(target: Target, position?: Position): Promise<void> {
    if (position) {
      this.explorer.goTo(target.source, { range: toRange({ start: position, end: position }) });
    }
    const existing = tabFor(target, ({ stage }) => stage === "bytecode");
    await this.change(target, existing, {});
  }

  async switchStage(target: Target, stage?: Stage): Promise<void> {
    const tab = tabFor(target);
    await this.change(target, tab, { stage: stage ?? (await pickStage("Stage of the pipeline", tab?.panes[0].stage)) });
  }

  async addPane(target: Target, stage?: Stage): Promise<void> {
    const options = { ...optionsFor(target), stage: stage ?? (await pickStage("Stage to show in a new pane")) };
    const same = tabsOf(target.source).find(({ panes }) => sameUri(paneUri(panes[0]), paneUri(options)));
    // A second pane of the same options is the way to have the optimiser on in one and off in the other.
    const column = dependsOnOptimiser(options.stage) ? undefined : same?.tab.group.viewColumn;
    await this.show(target, [options], () => openTab([options], column ?? newColumn()));
  }

  async toggleOptimiser(target: Target): Promise<void> {
    const tab = tabFor(target, ({ stage }) => dependsOnOptimiser(stage));
    await this.change(target, tab, { optimised: tab?.panes[0].optimised === false });
  }

  async toggleOneFunction(target: Target): Promise<void> {
    await this.change(target, tabFor(target), { oneFunction: !optionsFor(target).oneFunction });
  }

  async toggleFollowing(target: Target): Promise<void> {
    const source = optionsFor(target).source ? undefined : target.source.toString();
    await this.change(target, tabFor(target), { source });
  }

  async toggleCounts(target: Target): Promise<void> {
    const subject = this.explorer.subjects.of(target.source);
    if (subject.counts && tabFor(target, hasRunningPcs)) {
      subject.counts = undefined;
      this.explorer.drawAll();
      return;
    }
    const counts = await countInstructions(this.engine, target.source);
    this.explorer.subjects.of(target.source).counts = counts;
    this.explorer.ran(target.source);
    const tab = tabFor(target, hasRunningPcs);
    await this.change(target, tab ?? tabFor(target), tab ? {} : { stage: "bytecode", optimised: true });
  }

  async toggleJit({ source }: Target): Promise<void> {
    if (this.jit.isShown) {
      this.jit.clear();
      return;
    }
    await this.server.ensureRunning();
    await bringIntoSight(source);
    await this.jit.run(this.engine, source);
    this.explorer.ran(source);
    completeStep("jit");
  }

  /** With another open pane, of any source, or with any stage of the same source. */
  async compare(target: Target): Promise<void> {
    const left = optionsFor(target);
    const open = paneTabs().flatMap(({ panes }) => (panes.length === 1 ? panes : []));
    const stages = STAGES.flatMap(({ id }) => [true, false].map((optimised) => ({ ...left, stage: id, optimised })));
    const choices = new Map(
      [...open, ...stages].map((options) => {
        const label = options.source === left.source ? stageTitle(options) : titleOf(options);
        const isOpen = open.some((each) => sameUri(paneUri(each), paneUri(options)));
        return [paneUri(options).toString(), { label, description: isOpen ? "open" : "", options }];
      }),
    );
    choices.delete(paneUri(left).toString());
    const { options } = await pick([...choices.values()], `Compare ${titleOf(left)} with`);
    await this.showDiff(target, left, options);
  }

  async showPass(target: Target): Promise<void> {
    await this.server.ensureRunning();
    const { goal, functionParams } = this.explorer.subjects.of(target.source);
    const params = { stage: "passes", optimised: true, goal, ...functionParams };
    const listing = await this.server.ask<Listing>("glassjs/listing", target.source, params);
    if (!listing) {
      throw new vscode.CancellationError();
    }
    const name = listing.functions[listing.function ?? 0]?.name ?? "";
    const choices = (listing.passes ?? []).map((label) => {
      const changes = listing.lines.some((line) => line.passName === label && line.change);
      return { label, description: changes ? `changes ${name}` : "" };
    });
    const { label: passName } = await pick(choices, "Pass to show as a diff");
    const options: PaneOptions = { ...optionsFor(target), stage: "passes", optimised: true, passName };
    await this.showDiff(target, { ...options, side: "before" }, { ...options, side: "after" });
    completeStep("passes");
  }

  private async showDiff(target: Target, left: PaneOptions, right: PaneOptions): Promise<void> {
    const sides = [left, right].map((options) => ({ ...options, compared: true }));
    const column = () => tabFor(target)?.tab.group.viewColumn ?? columnBeside(target.source);
    await this.show(target, sides, (panes) => {
      const line = panes.map((pane) => this.explorer.linesAtPlace(pane)[0]).at(-1);
      return openTab([left, right], column(), { line });
    });
  }

  /** Changes the pane in a tab, or opens a new one beside the source. */
  private async change(target: Target, tab: PaneTab | undefined, changes: Partial<PaneOptions>): Promise<void> {
    const options = { ...(tab?.panes[0] ?? plain(target.source)), ...changes };
    await this.show(target, [options], async () => {
      if (tab) {
        await replaceTab(tab, () => options);
      }
      if (!editorsOf(paneUri(options)).length) {
        await openTab([options], tab?.tab.group.viewColumn ?? columnBeside(target.source));
      }
    });
  }

  /** The listings are made first, so that the old tab stays until the new one has its text. */
  private async show(target: Target, wanted: PaneOptions[], open: (panes: Pane[]) => Promise<void>): Promise<void> {
    await this.server.ensureRunning();
    if (!target.pane) {
      await bringIntoSight(target.source);
    }
    const panes = wanted.map((options) => this.explorer.paneAt(paneUri(options)));
    const progress = { location: vscode.ProgressLocation.Window, title: "glassjs: compiling" };
    await vscode.window.withProgress(progress, () => Promise.all(panes.map((pane) => pane.load())));
    await open(panes);
    for (const pane of panes) {
      this.explorer.present(pane, true);
      if (pane.listing.goal && (pane.options.stage === "bytecode" || pane.options.stage === "v8")) {
        completeStep(pane.options.stage);
      }
    }
  }
}
