const { marked, Marked } = require("marked");
const fs = require("node:fs");

for (const path of process.argv.slice(2)) console.log(marked.parse(fs.readFileSync(path, "utf8")));

const sample = `# Héllo *wörld* 😀

| left | right |
|:-----|------:|
| \`a|b\` | ~~gone~~ **bold _nested_** |

- [x] done
- [ ] open, see www.example.com or <me@example.com>
  1. inner\\
     break

> quote with ![image](a.png "title") and [a reference][ref] &amp; <b>html</b>

[ref]: /path?a=1&b=é
`;
const renderer = { heading: ({ text, depth }) => `<h${depth + 1}>${text.toUpperCase()}</h${depth + 1}>` };
console.log(new Marked({ breaks: true, renderer }).parse(sample));
console.log(JSON.stringify(marked.lexer(sample)));
