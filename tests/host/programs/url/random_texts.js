// Seeded texts, made of the pieces that these parsers treat specially.
const punycode = require("punycode");
const querystring = require("querystring");
const url = require("url");

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (pieces) => Array.from({ length: below(8) }, () => pieces[below(pieces.length)]).join("");
const QUERY = ["a", "b", "=", "&", "+", "%41", "%C3%A9", "%2", " ", "~", "*", "?", "'"];
const ADDRESS = ["http:", "x:", "//", "/", "a", "B.c", "@", "?", "#", " ", "\\", "..", "'", "{"];

process.emitWarning = () => {}; // Node deprecates a port that is no number
for (let round = 0; round < 300; round++) {
  const [query, address, label] = [pick(QUERY), pick(ADDRESS), pick(["a", "-", "é", "漢", "😀"])];
  const [params, fields, encoded] = [new URLSearchParams(query), querystring.parse(query), punycode.encode(label)];
  console.log(JSON.stringify([query, [...params], `${params}`, fields, querystring.stringify(fields)]));
  console.log(JSON.stringify([address, Object.values(url.parse(address))]), encoded, punycode.decode(encoded) === label);
}
