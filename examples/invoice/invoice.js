// This prints "Total: $NaN". Stop at the last line, and enter `.why total` in the debug console; see docs/questions.md.
const _ = require("lodash");
const yaml = require("js-yaml");

const settings = yaml.load(`
rates: { EUR: 1.08, GBP: 1.27 }
orders:
  - { item: tea, cost: 4, currency: GBP }
  - { item: cheese, cost: 9, currency: eur }
  - { item: wine, cost: 12, currency: EUR }
`);

function withRate(order) {
  return { ...order, rate: settings.rates[order.currency] };
}

const byItem = _.keyBy(settings.orders.map(withRate), "item");
const basket = _.cloneDeep(_.values(byItem));
const total = _.sumBy(basket, (order) => order.cost * order.rate);
console.log(`Total: $${total.toFixed(2)}`);
