// Hot code that inlines calls with several paths, bails out, throws through its callers, and suspends.
function sign(x) {
  if (x < 0)
    return -1;
  if (x > 0)
    return 1;
  return 0;
}
class Square {
  size(x) {
    return sign(x) * x;
  }
}
class Dot {
  size() {
    return 0;
  }
}
function check(x) {
  for (let i = 0; i < 2; i++)
    if (x % 97 === 96)
      throw new Error("rare");
  return x;
}
function outer(x) {
  const checked = check(x);
  return checked + sign(x - 700);
}
function* upTo(n) {
  for (let i = 0; i < n; i++)
    yield i;
}
const shapes = [new Square(), new Dot()];
let total = 0;
for (const i of upTo(1000)) {
  total += shapes[i & 1].size(i % 3 - 1);
  try {
    total += outer(i === 900 ? 0.5 : i);
  } catch {
    total--;
  }
  switch (i % 4) {
    case 0:
    case 1:
      total++;
      break;
    default:
      total += [i].map((x) =>
        x + 1)[0];
  }
}
console.log(total);
debugger; // eslint-disable-line no-debugger
