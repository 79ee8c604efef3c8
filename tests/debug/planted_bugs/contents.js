const { Marked } = require("marked");

const depths = [];
const anchors = { prefix: "section" };

function forget(options, key) {
  const value = options[key];
  delete options[key]; // @bug
  return value;
}

const markdown = new Marked({
  walkTokens(token) {
    if (token.type === "code") token.lang ??= forget(anchors, "prefix");
    if (token.type === "heading") depths.push({ title: token.text, id: `${anchors.prefix}-${depths.length}` });
  },
});
markdown.parse("# Install\n\n    npm install\n\n# Use\n\nRun it.\n");
const links = depths.map(({ title, id }) => `[${title}](#${id})`);
const last = links.pop();
console.log(last); // @symptom
