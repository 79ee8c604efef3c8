/** A control-flow graph as SVG. dagre lays it out. */
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Block, ControlFlow, Edge, Range } from "../src/protocol";

const ROW = 17;
const PADDING = 8;
const FONT_SIZE = 12;
const LONGEST_ROW = 60;
const EDGE_LABELS: Partial<Record<Edge["kind"], string>> = {
  taken: "taken",
  "not-taken": "not taken",
  throw: "throw",
};
const EDGE_KINDS: Edge["kind"][] = ["next", "jump", "taken", "not-taken", "throw"];

type Instruction = Block["instructions"][number];

export interface Drawing {
  svg: SVGElement;
  width: number;
  rows: Map<Instruction, SVGElement>;
}

function element(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  made.append(...children);
  return made;
}

function textWidth(): (text: string) => number {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  canvas.font = `${FONT_SIZE}px ${getComputedStyle(document.body).getPropertyValue("--vscode-editor-font-family")}`;
  return (text) => canvas.measureText(text).width;
}

/** The pc, the mnemonic and the operands. */
function piecesOf({ pc, text }: Instruction, block: Block): [string, string, string] {
  const [, mnemonic = "", operands = ""] = /^(\S+)\s*(.*)$/s.exec(text) ?? [];
  const clipped = operands.length > LONGEST_ROW ? `${operands.slice(0, LONGEST_ROW - 1)}…` : operands;
  return [`${String(pc).padStart(String(block.instructions.at(-1)?.pc).length)} `, mnemonic, ` ${clipped}`];
}

function titleOf(block: Block): string {
  return [block.label, `line ${block.range.start.line + 1}`].filter(Boolean).join(" · ");
}

function arrange({ blocks, edges }: ControlFlow): Graph<GraphLabel, NodeLabel, EdgeLabel> {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  const measure = textWidth();
  graph.setGraph({ nodesep: 24, edgesep: 16, ranksep: 34, marginx: 12, marginy: 12 });
  for (const block of blocks) {
    const texts = [titleOf(block), ...block.instructions.map((each) => piecesOf(each, block).join(""))];
    const width = texts.reduce((widest, text) => Math.max(widest, measure(text)), 0) + 2 * PADDING;
    graph.setNode(String(block.id), { width, height: texts.length * ROW + PADDING });
  }
  edges.forEach(({ from, to, kind }, index) => {
    // dagre's bounds take in an edge only by its label, so each has one.
    const size = { width: measure(EDGE_LABELS[kind] ?? " "), height: FONT_SIZE, labeloffset: 12 };
    graph.setEdge(String(from), String(to), size, String(index));
  });
  layout(graph);
  return graph;
}

/** Straight at both ends, and round at the points between. */
function curve(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) {
      return `${index ? "L" : "M"}${x},${y}`;
    }
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return steps.join(" ");
}

function drawEdge({ kind, back }: Edge, { points = [], x = 0, y = 0 }: EdgeLabel): SVGElement {
  const path = element("path", { d: curve(points), "marker-end": `url(#${kind})` });
  const label = element("text", { x, y }, EDGE_LABELS[kind] ?? "");
  return element("g", { class: `edge ${kind}${back ? " back" : ""}` }, path, label);
}

function arrowhead(kind: Edge["kind"]): SVGElement {
  const size = { markerWidth: 9, markerHeight: 8, markerUnits: "userSpaceOnUse", refX: 8, refY: 4, orient: "auto" };
  return element("marker", { id: kind, class: kind, ...size }, element("path", { d: "M0,0 L9,4 L0,8 z" }));
}

function drawRow(index: number, width: number, ...content: (Node | string)[]): SVGElement {
  const top = index * ROW + (index ? PADDING / 2 : 0);
  const text = element("text", { x: PADDING, y: top + ROW / 2 }, ...content);
  return element("g", { class: index ? "row" : "title" }, element("rect", { y: top, width, height: ROW }), text);
}

export function draw(flow: ControlFlow, reveal: (range: Range) => void): Drawing {
  const graph = arrange(flow);
  const rows = new Map<Instruction, SVGElement>();

  function drawBlock(block: Block): SVGElement {
    const { x = 0, y = 0, width, height } = graph.node(String(block.id));
    const title = drawRow(0, width, titleOf(block));
    const transform = `translate(${x - width / 2},${y - height / 2})`;
    const group = element("g", { class: "block", transform, tabindex: 0, role: "button" });
    group.append(element("rect", { class: "frame", width, height, rx: 3 }), title);
    group.addEventListener("click", () => reveal(block.range));
    group.addEventListener("keydown", ({ key }) => key === "Enter" && reveal(block.range));
    block.instructions.forEach((instruction, index) => {
      const [pc, mnemonic, operands] = piecesOf(instruction, block);
      const spans = [element("tspan", { class: "pc" }, pc), element("tspan", { class: "mnemonic" }, mnemonic)];
      const row = drawRow(index + 1, width, ...spans, operands);
      row.addEventListener("click", (event) => {
        event.stopPropagation();
        reveal(instruction.range);
      });
      rows.set(instruction, row);
      group.append(row);
    });
    return group;
  }

  const { width = 0, height = 0 } = graph.graph();
  const svg = element(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "font-size": FONT_SIZE },
    element("defs", {}, ...EDGE_KINDS.map(arrowhead)),
    ...flow.edges.map((edge, index) => drawEdge(edge, graph.edge(String(edge.from), String(edge.to), String(index)))),
    ...flow.blocks.map(drawBlock),
  );
  return { svg, width, rows };
}
