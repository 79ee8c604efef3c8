const _ = require("lodash");
const show = (value) => console.log(JSON.stringify(value));

let seed = 7;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const words = _.words("alpha Bravo charlieDelta écho foxtrot-golf HOTEL india_juliet kilo 4x4 Über");
const orders = _.times(1500, (id) => ({
  id,
  customer: { name: `${words[random(words.length)]} ${words[random(words.length)]}`, tier: random(4) },
  lines: _.times(1 + random(3), () => ({ sku: `sku-${random(40)}`, price: random(9000) / 100, count: 1 + random(5) })),
  placed: new Date(1.6e12 + random(1e9) * 10),
}));
const total = (order) => _.round(_.sumBy(order.lines, (line) => line.price * line.count), 2);

show(_(orders).groupBy("customer.tier").mapValues((group) => _.meanBy(group, total)).value());
show(_.orderBy(orders, ["customer.name", total], ["asc", "desc"]).map(_.property("id")));
show(_.chain(orders).flatMap("lines").countBy("sku").toPairs().sortBy(1, 0).takeRight(10).value());
show(_(orders).filter(_.matches({ customer: { tier: 2 } })).map(total).take(20).chunk(6).value());
show(_.uniqBy(orders, "customer.name").map(({ customer: { name } }) => [_.camelCase(name), _.kebabCase(name), _.startCase(name), _.deburr(name)]));
show(_.xor(_.range(0, 300, 3), _.range(0, 300, 5)));
show(_.zipObjectDeep(["a.b[0].c", "a.b[1].d"], [1, 2]));

const copy = _.cloneDeep(orders.slice(0, 400));
show([_.isEqual(copy, orders.slice(0, 400)), _.isEqual(_.set(copy, "[399].lines[0].count", 0), orders.slice(0, 400))]);
show(_.merge({}, ...orders.slice(0, 50)));
show(_.cloneDeep({ map: new Map([[1, [2]]]), bytes: new Uint8Array(2), pattern: /a/g }).map.get(1));

const row = _.template("<li><%- customer.name %> & ${ id }<% _.forEach(lines, (line) => { %> [<%= _.padStart(line.sku, 8, '.') %>]<% }) %></li>");
console.log(orders.slice(0, 200).map(row).join("\n"));

const fibonacci = _.memoize((n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2)));
show([fibonacci(70), _.flow(_.curry((a, b, c) => a * b + c)(2, _, 1), _.partialRight(_.clamp, 0, 10))(4), _.truncate("😀".repeat(40))]);
