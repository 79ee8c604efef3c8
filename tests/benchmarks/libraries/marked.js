const { marked } = require("marked");

exports.work = (input) => marked.parse(input.prose);
