const katex = require("katex");

const FORMULAS = [
  "\\int_{-\\infty}^{\\infty} e^{-x^2}\\,dx = \\sqrt{\\pi}",
  "\\sum_{n=1}^{N} \\frac{(-1)^{n+1}}{n^2} \\le \\prod_{p} \\left(1 - p^{-s}\\right)^{-1}",
  "\\begin{pmatrix} a & b \\\\ c & d \\end{pmatrix}^{-1} = \\frac{1}{ad-bc}\\begin{pmatrix} d & -b \\\\ -c & a \\end{pmatrix}",
  "f(x) = \\begin{cases} \\overline{x} & \\text{if } x > 0 \\\\ \\mathbb{E}[\\hat{X}_t] & \\text{otherwise} \\end{cases}",
];

exports.work = () => {
  const numbered = Array.from({ length: 40 }, (_, index) => `${FORMULAS[index % FORMULAS.length]} + ${index}`);
  return numbered.map((formula) => katex.renderToString(formula, { displayMode: true })).join("\n");
};
