/** The adapter's requests about the past. docs/internals/questions.md defines them. */

export interface Source {
  name?: string;
  path?: string;
  sourceReference?: number;
}

export interface Place {
  source?: Source;
  line?: number;
}

export interface Frame extends Place {
  name: string;
}

export interface Operand {
  name: string;
  value: string;
  operand: object;
}

export interface Row extends Place {
  kind: string;
  time: number;
  text: string;
  summary: string;
  value?: string;
  function?: string;
  instruction?: string;
  operands?: Operand[];
  endTime?: number;
  hasChildren?: boolean;
}

export interface Page {
  rows: Row[];
  hasMore: boolean;
}

export interface Timeline {
  start: number;
  end: number;
  now: number;
  changes: number[];
  pastEvents: number;
  culprit?: string;
}

export interface LineCounts {
  lines: { line: number; count: number }[];
}

interface Launch {
  record?: boolean;
  saveRecording?: string;
}

/** As much of a message of the Debug Adapter Protocol as this folder reads. */
export interface Message {
  type: string;
  seq: number;
  request_seq?: number;
  event?: string;
  command?: string;
  success?: boolean;
  arguments?: Launch & { token?: string; context?: string; arguments?: Launch };
  body?: { token?: string; row?: Row; source?: Source };
}
