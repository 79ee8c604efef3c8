const url = require("url");
const querystring = require("querystring");
const punycode = require("punycode");

function show(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message, error.input, error.base);
  }
}

const address = new URL("../c d?a=1&b=2#h", "https://u:p@bücher.example:8/a/b/");
const params = address.searchParams;
console.log(address, params.entries(), params.keys(), JSON.stringify({ address }), url.URL === URL);
params.append("a", "é ~*");
params.set("b", 3);
params.sort();
console.log(address.href, params.getAll("a"), params.has("a", "1"), params.size);
address.search = "?z";
params.delete("z");
console.log(`${address}`, [...params], url.urlToHttpOptions(address));
console.log(url.format(address, { auth: false, unicode: true, fragment: false }));
for (const init of ["?a=%zz&&b&=c+d%ff", { a: [1, 2] }, new Map([[1, 2]]), [[1]], undefined, "??a"]) {
  show(() => new URLSearchParams(init));
}
show(() => new URL("x", "y"));
show(() => new URL());
show(() => (address.href = "z"));
show(() => [URL.canParse("a:b"), URL.canParse("a"), URL.parse("a"), URL.parse("a", "b:/").href]);
for (const domain of ["español.com", "xn--iñvalid.com", "X", "a b", "", "xn--fiq228c.com", "a/b"]) {
  show(() => [url.domainToASCII(domain), url.domainToUnicode(domain)]);
}
for (const path of ["/a b/~[]^|%#?\\\n`{}'é/", "/a/../b"]) show(() => url.pathToFileURL(path, { windows: false }).href);
for (const path of ["C:\\a b\\c\\", "\\\\host\\share\\é"]) show(() => url.pathToFileURL(path, { windows: true }).href);
for (const text of ["file:///C:/a%20b", "file://host/a", "file:///a%2f", "/a", 1, address, new URL("file:///d:/é")]) {
  for (const windows of [false, true]) show(() => url.fileURLToPath(text, { windows }));
}

for (const text of ["a=1&a=2&a=3&b=%zz+%41&&c&=d&__proto__=1", "", "%e9=%C3%A9"]) show(() => querystring.parse(text));
show(() => querystring.parse("a:1;b:2+3;c:3", ";", ":", { maxKeys: 2, decodeURIComponent: (text) => `<${text}>` }));
show(() => querystring.stringify({ a: [1, "é ", null], b: {}, c: [], d: NaN, e: 1n, f: true, "g h": 1e21 }));
show(() => querystring.escape("\ud800"));
show(() => [punycode.toASCII("me@mañana。com"), punycode.toUnicode("xn--maana-pta.com"), punycode.ucs2.decode("a😀")]);
show(() => punycode.decode("a-!"));
