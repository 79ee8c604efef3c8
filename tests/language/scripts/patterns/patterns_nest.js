// Patterns nest in one another, with a default at any level.
const { list: [first, { deep }, ...[last]], options: { on = true } = {} } = { list: [1, { deep: 2 }, 3] };
console.log(first, deep, last, on); // expect: 1 2 3 true
