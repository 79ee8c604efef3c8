import stringWidth from "string-width";

const texts = ["", "plain", "古池や", "한글", "e\u0301", "👨‍👩‍👧‍👦", "🇩🇪🇫🇷", "👍🏽 ok", "1️⃣", "\x1b[1mbold\x1b[22m", "ｶﾞ", "क्षि", "a\tb", "±"];
for (const text of texts) console.log(stringWidth(text), stringWidth(text, { ambiguousIsNarrow: false }));
