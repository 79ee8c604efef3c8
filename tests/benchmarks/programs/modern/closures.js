// Callbacks from built-ins, and captured variables.
const counter = () => {
  let n = 0;
  return (by = 0) => (n += by);
};
const main = () => {
  const numbers = Array.from({ length: 1000 }, (_, i) => i);
  const add = counter();
  for (let round = 0; round < 120; round++) {
    add(numbers.map((x) => x * 3 + round).filter((x) => x % 2 === 0).reduce((a, b) => a + b, 0));
  }
  return add();
};
console.log(`${main()}`);
