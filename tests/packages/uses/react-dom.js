process.env.NODE_ENV = "production";
const { createElement: h, useId, useState } = require("react");
const { renderToPipeableStream, renderToString } = require("react-dom/server");

function List({ items }) {
  const [title] = useState("Tea & <milk>");
  return h("ul", { id: useId(), title, style: { marginTop: 2 } }, items.map((item) => h("li", { key: item }, item)));
}

console.log(renderToString(h(List, { items: ["a", "é"] })));
const stream = renderToPipeableStream(h(List, { items: ["b"] }), { onAllReady: () => stream.pipe(process.stdout) });
