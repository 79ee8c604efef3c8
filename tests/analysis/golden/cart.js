const rate = 0.2;

function total(items, discount = 0) {
  let sum = 0;
  for (const item of items) {
    if (item.price > 10 * 10) sum += item.price * (1 + rate);
  }
  try {
    return format(sum - discount);
  } catch (error) {
    console.log(`failed: ${error.message}`);
  }
}
