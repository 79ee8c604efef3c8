const { parseHTML } = require("linkedom");

const { document, Event } = parseHTML(`<!doctype html><title>Städte &amp; Orte</title>
  <ul><li class="big">Zürich<li>Århus<li class="big" data-river="Rhein">Köln<li>Aachen</ul>`);
const list = document.querySelector("ul");
list.append(...[...list.children].sort((a, b) => a.textContent.localeCompare(b.textContent, "da")));
list.addEventListener("pick", (event) => console.log(event.type, event.target.dataset.river));
document.querySelector("li.big[data-river]").dispatchEvent(new Event("pick", { bubbles: true }));
list.style.color = "red";
console.log(document.title, document.querySelectorAll("li:not(.big)").length, document.toString());
