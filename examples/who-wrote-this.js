// This program throws. To find the cause, debug it and go backwards:
// at the stop, expand `item` in Variables, choose "Break on Value Change"
// on `price`, and press Reverse.
function discount(item, offers) {
  item.price = offers[item.name];
}

function label(item) {
  return `${item.name}: ${item.price.toFixed(2)}`;
}

const tea = { name: "tea", price: 4 };
discount(tea, { coffee: 3 });
console.log(label(tea));
