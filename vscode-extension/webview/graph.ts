/** The page of the control-flow graph. */
import { contains } from "../src/explorer/matching";
import type { FromView, ToView } from "../src/graph/messages";
import type { ControlFlow, Range } from "../src/protocol";
import { draw, type Drawing } from "./drawing";

declare function acquireVsCodeApi(): { postMessage(message: FromView): void };

const MOST_BLOCKS = 400; // layout time grows faster than the graph
const ZOOM_STEP = 1.25;

const extension = acquireVsCodeApi();
const find = (selector: string) => document.querySelector(selector) as HTMLElement;
const [heading, main] = [find("h1"), find("main")];
let drawing: Drawing | undefined;
let drawn = "";

/** With no factor, the graph is fitted to the width of the view. */
function zoom(factor?: number): void {
  if (drawing) {
    const { svg, width } = drawing;
    svg.setAttribute("width", String(factor ? svg.getBoundingClientRect().width * factor : width));
    svg.classList.toggle("fitted", !factor);
  }
}

function showNotice(text: string): void {
  [drawing, drawn] = [undefined, ""];
  main.textContent = text;
}

function showGraph(graph: ControlFlow): void {
  const description = JSON.stringify(graph);
  heading.textContent = `function #${graph.function.index} ${graph.function.name}`;
  if (graph.blocks.length > MOST_BLOCKS) {
    showNotice(`This function has over ${MOST_BLOCKS} blocks. For Graphviz, "glassjs dis --stage cfg" prints them.`);
  } else if (description !== drawn) {
    drawn = description;
    drawing = draw(graph, (range) => extension.postMessage({ kind: "reveal", range }));
    main.replaceChildren(drawing.svg);
    zoom();
  }
}

function mark(cursor?: Range, pc?: number): void {
  for (const [{ range, pc: own }, row] of drawing?.rows ?? []) {
    row.classList.toggle("linked", range.start.line === cursor?.start.line && contains(range, cursor));
    row.classList.toggle("current", own === pc);
  }
  document.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

window.addEventListener("message", ({ data }: MessageEvent<ToView>) => {
  switch (data.kind) {
    case "graph":
      showGraph(data.graph);
      break;
    case "notice":
      showNotice(data.text);
      break;
    case "marks":
      mark(data.cursor, data.pc);
  }
});
find("#smaller").addEventListener("click", () => zoom(1 / ZOOM_STEP));
find("#larger").addEventListener("click", () => zoom(ZOOM_STEP));
find("#fit").addEventListener("click", () => zoom());
extension.postMessage({ kind: "ready" });
