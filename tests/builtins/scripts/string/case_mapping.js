console.log("ΟΔΟΣ ΟΔΟΣ. Σ ΑΣΑ".toLowerCase()); // expect: οδος οδος. σ ασα
console.log("straße ﬁ 𐐨".toUpperCase()); // expect: STRASSE FI 𐐀
console.log("İ".toLowerCase().length, "\ud801".toUpperCase() === "\ud801"); // expect: 2 true
