// A string is UTF-16 code units, and its escapes name them.
console.log("\x41\u0042\u{43}", 'it\'s', "\q"); // expect: ABC it's q
console.log([..."\0\b\t\n\v\f\r"].map((c) => c.charCodeAt(0)).join()); // expect: 0,8,9,10,11,12,13
console.log("😀".length, "\u{1F600}" === "\ud83d\ude00"); // expect: 2 true
const joined = "one \
line";
console.log(joined); // expect: one line
