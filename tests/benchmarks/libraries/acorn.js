const { parse } = require("acorn");

exports.work = (input) => JSON.stringify(parse(input.code, { ecmaVersion: 2022, locations: true }));
