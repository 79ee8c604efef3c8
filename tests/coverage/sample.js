function classify(n) {
  if (n < 0) {
    return "negative";
  }
  switch (n % 3) {
    case 0:
      return "fizz";
    case 7:
      return "never";
    default:
      break;
  }
  return "plain";
}

function unused(a, b) {
  const sum = a + b;
  return sum;
}

class Stack {
  #items = [];
  push(item) {
    this.#items.push(item);
  }
  pop() {
    return this.#items.pop();
  }
}

function* naturals() {
  let n = 0;
  while (n < 100) {
    yield n++;
  }
  console.log("the end");
}

async function later(fails) {
  try {
    await null;
    if (fails) {
      throw new Error("failed");
    }
    console.log("fine");
  } catch (error) {
    console.log(error.message);
  } finally {
    console.log("done");
  }
}

function early() {
  return 1;
  console.log("dead");
}

const stack = new Stack();
for (const n of naturals()) {
  if (n > 4) {
    break;
  }
  stack.push(classify(n));
}
[1, 2, 3].forEach(function visit(n) {
  early();
});
later(true);
const timer = setTimeout(function cancelled() {
  console.log("too late");
});
clearTimeout(timer);
