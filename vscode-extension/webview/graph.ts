/** The page of the control-flow graph. */
import { contains, innermost } from "../src/explorer/matching";
import type { FromView, ToView } from "../src/graph/messages";
import type { ControlFlow, Range } from "../src/protocol";
import { draw, type Drawing } from "./drawing";

declare function acquireVsCodeApi(): { postMessage(message: FromView): void };

const MOST_BLOCKS = 400; // layout time grows faster than the graph
const ZOOM_STEP = 1.25;
const LEAST_READABLE_SCALE = 0.85;

const extension = acquireVsCodeApi();
const find = (selector: string) => document.querySelector(selector) as HTMLElement;
const [heading, main] = [find("h1"), find("main")];
let drawing: Drawing | undefined;
let drawn = "";
let marked = "";

/** Keeps the middle of the view on the same spot of the graph. */
function setWidth(width: number): void {
  if (drawing) {
    const factor = width / drawing.svg.getBoundingClientRect().width;
    const [x, y] = [main.clientWidth / 2, main.clientHeight / 2];
    const [left, top] = [(main.scrollLeft + x) * factor - x, (main.scrollTop + y) * factor - y];
    drawing.svg.setAttribute("width", String(width));
    main.scrollTo(left, top);
  }
}

function zoom(factor: number): void {
  setWidth((drawing?.svg.getBoundingClientRect().width ?? 0) * factor);
}

/** Shrinks the graph to the width of the view, but to no less than `leastScale`. */
function fit(leastScale: number): void {
  const width = drawing?.width ?? 0;
  setWidth(Math.max(Math.min(width, main.clientWidth), width * leastScale));
}

function showNotice(text: string): void {
  [drawing, drawn] = [undefined, ""];
  main.textContent = text;
}

function showGraph(graph: ControlFlow, title: string): void {
  const description = JSON.stringify(graph);
  const isSameFunction = drawing !== undefined && heading.textContent === title;
  heading.textContent = title;
  if (graph.blocks.length > MOST_BLOCKS) {
    showNotice(`This function has over ${MOST_BLOCKS} blocks. For Graphviz, "glassjs dis --stage cfg" prints them.`);
  } else if (description !== drawn) {
    const scale = drawing ? drawing.svg.getBoundingClientRect().width / drawing.width : 1;
    [drawn, marked] = [description, ""];
    drawing = draw(graph, (range) => extension.postMessage({ kind: "reveal", range }));
    drawing.svg.setAttribute("width", String(drawing.width * scale));
    main.replaceChildren(drawing.svg);
    if (!isSameFunction) {
      fit(LEAST_READABLE_SCALE);
    }
  }
}

/** The row at the cursor; failing that, the first of the nearest line of source from there on, or the entry. */
function rowNear(cursor: Range): SVGElement | undefined {
  const rows = [...(drawing?.rows ?? [])].map(([{ range }, row]) => ({ range, row }));
  const later = rows.filter(({ range }) => range.start.line >= cursor.start.line);
  const next = later.toSorted((one, other) => one.range.start.line - other.range.start.line)[0];
  return (innermost(later, cursor) ?? next ?? rows[0])?.row;
}

function scrollTo(row: Element): void {
  const [inner, outer] = [row.getBoundingClientRect(), main.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom || inner.left < outer.left || inner.right > outer.right) {
    row.scrollIntoView({ block: "center", inline: inner.width < outer.width ? "center" : "start" });
  }
}

/** Marks that have not changed leave the view where the user has scrolled it. */
function mark(cursor: Range, pc?: number): void {
  for (const [{ range, pc: own }, row] of drawing?.rows ?? []) {
    row.classList.toggle("linked", range.start.line === cursor.start.line && contains(range, cursor));
    row.classList.toggle("current", own === pc);
  }
  const [row, marks] = [document.querySelector(".current") ?? rowNear(cursor), JSON.stringify([cursor, pc])];
  if (row && marks !== marked) {
    scrollTo(row);
  }
  marked = marks;
}

window.addEventListener("message", ({ data }: MessageEvent<ToView>) => {
  switch (data.kind) {
    case "graph":
      showGraph(data.graph, data.title);
      break;
    case "notice":
      heading.textContent = "";
      showNotice(data.text);
      break;
    case "marks":
      mark(data.cursor, data.pc);
  }
});
find("#smaller").addEventListener("click", () => zoom(1 / ZOOM_STEP));
find("#larger").addEventListener("click", () => zoom(ZOOM_STEP));
find("#fit").addEventListener("click", () => fit(0));
extension.postMessage({ kind: "ready" });
