const ts = require("typescript");

const unit = (index) => `
export interface Shape${index}<T> { readonly kind: T; area(): number }
export enum Colour${index} { Red, Green = 4, Blue }
export class Circle${index} implements Shape${index}<"circle"> {
  readonly kind = "circle" as const;
  constructor(private radius: number, public colour?: Colour${index}) {}
  area(): number { return Math.PI * this.radius ** 2; }
  async *rings(count = 3) { for (const step of [...Array(count).keys()]) yield \`\${step}: \${this.colour ?? "none"}\`; }
}`;

exports.work = () => {
  const source = Array.from({ length: 10 }, (_, index) => unit(index)).join("\n");
  return ts.transpileModule(source, { compilerOptions: { target: "es2017", module: "commonjs" } }).outputText;
};
