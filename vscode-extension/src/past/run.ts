/** One run of a debugged program: where it is paused, and the searches of its past. */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { RESUMES } from "../debug/pauses";
import { messageOf } from "../log";
import { realPath } from "../sources";
import type { Frame, Message, Row, Source, Timeline } from "./protocol";

const MOVES = [...RESUMES, "glassjs/goTo"];
const CHANGES = ["setVariable", "setExpression"];
const SETTLE_MS = 250; // a step is usually over by then, and so are VS Code's requests after it

export interface Present extends Timeline {
  frame?: Frame;
}

export interface SearchOptions {
  signal?: AbortSignal;
  /** The adapter has it give way to every other request, and then starts again. */
  isBackground?: boolean;
  onRow?: (row: Row, index: number) => void;
}

/** The adapter answers one request at a time, so a search must be cancelled before anything else can be done. */
interface Search extends SearchOptions {
  seq?: number;
  rows: number;
  isCancelled: boolean;
}

/** A source that is no file, as those of a recording, is known to VS Code by a `debug:` URI. */
export function sourceOf(uri: vscode.Uri): Source {
  const reference = uri.scheme === "debug" && new URLSearchParams(uri.query).get("ref");
  return reference ? { sourceReference: Number(reference) } : { path: uri.fsPath };
}

function identityOf({ path = "", sourceReference }: Source): number | string {
  return sourceReference || realPath(path);
}

export class Run {
  /** It stays for a moment after the program has resumed, so that stepping does not make the views flicker. */
  present?: Present;
  /** Why a paused program has no past. */
  refusal?: string;
  isPaused = false;
  /** Variables and frames hold only while this stays the same. */
  stops = 0;
  private readonly loaded = new Set<number | string>();
  private readonly searches = new Map<string, Search>();
  private readonly consoleInputs = new Set<number>();

  constructor(
    readonly session: vscode.DebugSession,
    private readonly changed: () => void,
  ) {}

  hasLoaded(uri: vscode.Uri): boolean {
    return ["file", "debug"].includes(uri.scheme) && this.loaded.has(identityOf(sourceOf(uri)));
  }

  /** For a request that needs no replay. */
  async request<T>(command: string, args: object = {}): Promise<T> {
    return (await this.session.customRequest(command, args)) as T;
  }

  /** Throws a `CancellationError` if it is aborted, or if the program is to move. */
  async search<T>(command: string, args: object, options: SearchOptions = {}): Promise<T> {
    const { stops } = this;
    while (this.isPaused && this.stops === stops && !options.signal?.aborted) {
      try {
        return await this.attempt(command, { ...args, background: options.isBackground }, options);
      } catch (error) {
        if (messageOf(error) !== "cancelled" && this.stops === stops) {
          throw error;
        } else if (!options.isBackground) {
          break;
        }
      }
      await sleep(SETTLE_MS);
    }
    throw new vscode.CancellationError();
  }

  async goTo(time: number): Promise<void> {
    await this.request("glassjs/goTo", { time });
  }

  private async attempt<T>(command: string, args: object, options: SearchOptions): Promise<T> {
    const token = randomUUID();
    const search: Search = { ...options, rows: 0, isCancelled: false };
    const cancel = () => this.cancel(search);
    this.searches.set(token, search);
    options.signal?.addEventListener("abort", cancel);
    try {
      return await this.request(command, { ...args, token });
    } finally {
      this.searches.delete(token);
      options.signal?.removeEventListener("abort", cancel);
    }
  }

  private cancel(search: Search): void {
    if (search.seq !== undefined && !search.isCancelled) {
      search.isCancelled = true;
      this.request("cancel", { requestId: search.seq }).catch(() => undefined); // the session may be over
    }
  }

  onRequest({ seq, command = "", arguments: args }: Message): void {
    const own = this.searches.get(args?.token ?? "");
    if (own) {
      own.seq = seq;
    }
    for (const search of this.searches.values()) {
      if (search.signal?.aborted || MOVES.includes(command)) {
        this.cancel(search);
      }
    }
    if (command === "evaluate" && args?.context === "repl") {
      this.consoleInputs.add(seq);
    }
  }

  onAnswer({ event, command = "", success, body, request_seq = 0 }: Message): void {
    const search = this.searches.get(body?.token ?? "");
    if (event === "glassjs/row" && search && body?.row) {
      search.onRow?.(body.row, search.rows++);
    } else if (event === "loadedSource" && body?.source) {
      this.loaded.add(identityOf(body.source));
    } else if (event === "stopped") {
      this.stops++;
      this.isPaused = true;
      void this.findPresent();
    } else if (event === "continued" || (success && MOVES.includes(command))) {
      this.leaveStop();
    } else if (this.consoleInputs.delete(request_seq) || CHANGES.includes(command)) {
      void this.findPresent();
    }
  }

  leaveStop(): void {
    const stops = ++this.stops;
    this.isPaused = false;
    setTimeout(() => this.settle(stops), SETTLE_MS);
  }

  private async findPresent(): Promise<void> {
    const { stops } = this;
    if (!this.isPaused) {
      return;
    }
    try {
      const [timeline, { stackFrames }] = await Promise.all([
        this.request<Timeline>("glassjs/timeline"),
        this.request<{ stackFrames: Frame[] }>("stackTrace", { threadId: 1, levels: 1 }),
      ]);
      const [frame] = stackFrames;
      if (frame?.source) {
        this.loaded.add(identityOf(frame.source)); // a breakpoint may have put the user's file in a recording's place
      }
      this.settle(stops, { ...timeline, frame });
    } catch (error) {
      this.settle(stops, undefined, messageOf(error));
    }
  }

  private settle(stops: number, present?: Present, refusal?: string): void {
    if (stops === this.stops) {
      this.present = present;
      this.refusal = refusal;
      this.changed();
    }
  }
}
