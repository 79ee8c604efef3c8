const url = require("url");

const texts = [
  ...["", "a", "/a b?c d#e f", "/a'b?{}", "//a/b", "//u@h/p", "?q", "#h", " HTTP://U%20:p@A.b:80\\c?d\\#\\ ", "http://a"],
  ...["http://a b.c/", "http://[::1]:8", "http://[x/", "mailto:a@b.c?s=1", "javascript:a('b')", "file:///c:/a", "file:a"],
  ...["git+ssh://git@h/a.git", "http:a", "http://é.com:/", "data:text/plain;base64,AA==", "a:1", "ws://a@b@c?d", "c:\\a"],
];
for (const text of texts) {
  for (const flag of [false, true]) {
    try {
      console.log(JSON.stringify(url.parse(text, flag, flag)));
    } catch (error) {
      console.log(error.code);
    }
  }
}
const bases = ["http://u@a/b/c/d;p?q#f", "http://a", "/a/b", "a/b", "", "file:///a/b", "webpack:///a/b", "s3://a/b/c"];
const references = "g ./g g/ /g //g ?y g?y#s #s . .. ../g ../../../g /./g g/../h http:g https://b/../c http://a/../c x:y";
for (const base of bases) console.log(["", ...references.split(" ")].map((text) => url.resolve(base, text)).join(" "));
console.log(url.resolveObject("http://a/b", "c?d"));
for (const record of [
  { protocol: "https", hostname: "::1", port: 1, pathname: "a#?", query: { a: [1, 2] }, hash: "h", auth: "a b:c@" },
  { protocol: "file", pathname: "/a" },
  { protocol: "mailto:", host: "a", search: "b#" },
  { host: "a", slashes: true },
  {},
]) {
  console.log(url.format(record));
}
