// Lists the nodes that acorn finds, under our names: [type, start, end, detail], with offsets in code points.
const acorn = require("acorn");

const NAMES = {
  ArrayExpression: "ArrayLiteral", ObjectExpression: "ObjectLiteral", SpreadElement: "Spread", RestElement: "Rest",
  AssignmentPattern: "Default", ChainExpression: "OptionalChain", ImportExpression: "ImportCall",
  ArrowFunctionExpression: "Function", PrivateIdentifier: "PrivateName", VariableDeclarator: "Declarator",
  MethodDefinition: "Method", PropertyDefinition: "Field", SwitchCase: "Case", CatchClause: "Catch",
  ExpressionStatement: "ExpressionStatement", ImportDeclaration: "Import", ExportAllDeclaration: "ExportAll",
  ExportDefaultDeclaration: "ExportDefault",
};

function nameOf(node) {
  if (node.regex) return "RegExpLiteral";
  if (node.bigint) return "BigIntLiteral";
  if (node.type === "MetaProperty") return node.meta.name === "new" ? "NewTarget" : "ImportMeta";
  if (node.type === "ExportNamedDeclaration") return node.declaration ? "ExportDeclaration" : "ExportList";
  return NAMES[node.type] ?? node.type.replace(/(Expression|Statement)$/, "");
}

function detailOf(node) {
  if (node.type === "TemplateElement") return node.value.cooked;
  if (node.type === "PrivateIdentifier") return "#" + node.name;
  if (node.type === "Literal") return node.regex?.pattern ?? (node.bigint ? String(node.value) : node.value);
  return node.name ?? node.operator ?? null;
}

module.exports = ([text, sourceType]) => {
  const offsets = [0];
  [...text].forEach((character, index) => offsets.push(...Array(character.length).fill(index + 1)));
  const found = [];
  const add = (type, start, end, detail = null) => found.push([type, offsets[start], offsets[end], detail]);

  function visit(node, parent, field) {
    if (node.type === "Identifier" && (field === "key" || field === "property") && !parent.computed) {
      return add("Literal", node.start, node.end, node.name);
    }
    const isMethod = field === "value" && (parent.method || parent.type === "MethodDefinition" || /et$/.test(parent.kind));
    const prefix = isMethod && parent.static ? "static ".length : 0;
    if (node.type !== "ClassBody") add(nameOf(node), isMethod ? parent.start + prefix : node.start, node.end, detailOf(node));
    if (/^(Function|Class)Declaration$/.test(node.type)) add(node.type.replace("Declaration", ""), node.start, node.end);
    if (node.type === "MetaProperty") return;
    for (const [key, value] of Object.entries(node)) {
      if (["label", "specifiers", "attributes", "exported"].includes(key)) continue;
      if (key === "source" && node.type !== "ImportExpression") continue;
      for (const child of [value].flat()) if (child?.type) visit(child, node, key);
    }
  }
  for (const statement of acorn.parse(text, { ecmaVersion: "latest", sourceType }).body) visit(statement);
  return found;
};
