// String building, regular expressions, a Map, sorting.
const main = () => {
  let seed = 7, text = "";
  for (let i = 0; i < 60_000; i++) {
    seed = (seed * 75 + 74) % 65537;
    text += `w${seed % 2000}${i % 11 === 0 ? ". " : " "}`;
  }
  const counts = new Map();
  for (const raw of text.replaceAll(".", "").split(" ")) {
    const word = raw.toUpperCase();
    if (/^W\d+$/.test(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const sorted = [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
  const [[word, count]] = sorted;
  return `${sorted.length} ${word} ${count}`;
};
console.log(main());
