// The TextMate grammar of listings. Its keywords come from the engine's opcode table.

const scope = (name) => `${name}.glassjs`;
const token = (name, match) => ({ name: scope(name), match });
const parts = (match, ...names) => ({
  match,
  captures: Object.fromEntries(names.map((name, index) => [index + 1, { name: scope(name) }])),
});

const NAME = String.raw`[^\s,();]+`;
const FUNCTION_TITLE = String.raw`((?:async )?function\*?) (#\d+) (.*?)(?=  ;|$)`;

export function grammar(opcodes) {
  const mnemonics = (transfersControl) => {
    const names = opcodes.filter((opcode) => opcode.transfersControl === transfersControl).map(({ name }) => name);
    // A mnemonic begins a column, unlike a variable of the same name.
    return String.raw`(?<=  )(?:${names.join("|")})(?= |$)`;
  };
  return {
    scopeName: "source.glassjs-bytecode",
    patterns: [
      // The translation to Python begins so, and runs to the end of the listing.
      { begin: "^(?=# (?:async )?function)", end: "(?!)", patterns: [{ include: "source.python" }] },
      parts(String.raw`^ *((?:\d+(?::\d+)?)? \|)(.*)`, "comment.line.number", "markup.italic.source"),
      parts(`^ *${FUNCTION_TITLE}`, "storage.type.function", "constant.numeric", "entity.name.function"),
      parts(String.raw`^  (captures|constants|handlers|jumps|debugInfo: \w+)(?=  |$)`, "markup.heading"),
      parts(String.raw`^  ([a-z-]+)(?=  ; )`, "markup.heading"), // a pass
      parts(String.raw`^ *(\d+:\d+)  (\w+) +(.*)`, "constant.numeric", "storage.type", "source.token"),
      parts(String.raw`^ *([\w\[\]]+: )?([A-Z][a-z]\w+)`, "variable.other.property", "entity.name.type"),
      parts(String.raw`^ +(parameter|var|let|const|function|class|import|catch|\w+ scope)(?= )`, "storage.type"),
      token("string.quoted.double", String.raw`"(?:[^"\\]|\\.)*"?`),
      token("comment.line.semicolon", "(?<= ); .*"),
      token("keyword.control", mnemonics(true)),
      token("storage.type.opcode", mnemonics(false)),
      // V8's mnemonics follow an offset.
      token("keyword.control", String.raw`(?<=\d  )(?:Jump|Switch|Return|Throw|ReThrow)[\w.]*(?= |$)`),
      token("storage.type.opcode", String.raw`(?<=\d  )[A-Z][\w.]+(?= |$)`),
      parts(String.raw`\b([artc]\d+)(:${NAME})?(?!\w)`, "variable.other.register", "entity.name.type.variable"),
      token("entity.name.function", String.raw`#\d+:${NAME}|\bL\d+\b:?`),
      token("constant.language", String.raw`\b(?:undefined|null|true|false|NaN|Infinity)\b|<empty>`),
      token("constant.numeric", String.raw`(?<![\w$])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?n?\b`),
    ],
  };
}
