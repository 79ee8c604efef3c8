import { Marked } from "marked";

// Markdown to HTML. `highlight(code, language)` is a Python function.
export function render(markdown, highlight) {
  const marked = new Marked({
    renderer: {
      code({ text, lang }) {
        const html = highlight(text, lang);
        return `<pre>${html}</pre>\n`;
      },
    },
  });
  return marked.parse(markdown);
}
