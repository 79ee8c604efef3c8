// `if` runs one branch, and `else` belongs to the nearest `if`.
function sign(n) { if (n < 0) return "negative"; else if (n > 0) return "positive"; else return "neither"; }
console.log(sign(-1), sign(1), sign(0), sign(NaN)); // expect: negative positive neither neither
function dangling(a, b) { if (a) if (b) return "both"; else return "first"; return "none"; }
console.log(dangling(1, 1), dangling(1, 0), dangling(0, 1)); // expect: both first none
function truth(value) { if (value) return 1; return 0; }
console.log([0, -0, NaN, "", null, undefined, 0n, false].map(truth).join("")); // expect: 00000000
console.log(["0", " ", [], {}, 1n, -1, Symbol(), truth].map(truth).join("")); // expect: 11111111
