const sorted = (words, options) => words.split(" ").sort((a, b) => a.localeCompare(b, "en", options)).join(" ");

console.log(sorted("Zoo apple Äpfel zebra Apple éclair eclair Eclair")); // expect: Äpfel apple Apple eclair Eclair éclair zebra Zoo
console.log(sorted("b 2 _a -a $a a.b ab a-b 10 +a")); // expect: _a -a +a $a 10 2 a-b a.b ab b
console.log(sorted("Straße Strasse Strast øl oz æon aeon af Łódź lz")); // expect: aeon æon af Łódź lz øl oz Strasse Straße Strast
console.log(sorted("côté cote côte coté яблоко Арбуз βήτα Άλφα")); // expect: cote coté côte côté Άλφα βήτα Арбуз яблоко
console.log(sorted("v10 v9 v1.10 v1.2 v007", { numeric: true })); // expect: v1.2 v1.10 v007 v9 v10
console.log(sorted("a A b B", { caseFirst: "upper" })); // expect: A a B b
const against = (sensitivity) => ["á", "A"].map((other) => "a".localeCompare(other, "en", { sensitivity })).join();
console.log(["base", "accent", "case", "variant"].map(against).join(" ")); // expect: 0,0 -1,0 0,-1 -1,-1
console.log("a-b".localeCompare("ab", "en", { ignorePunctuation: true }), "\u00e9".localeCompare("e\u0301")); // expect: 0 0
