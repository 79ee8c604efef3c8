const highlighter = require("highlight.js/lib/common");

exports.work = (input) => highlighter.highlight(input.code, { language: "javascript" }).value;
