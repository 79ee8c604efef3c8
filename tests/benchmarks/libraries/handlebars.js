const Handlebars = require("handlebars/dist/handlebars.js");

const SECTION = `
<h2>{{title}}</h2>
{{#each orders}}
  <li class="{{#if paid}}paid{{else}}open{{/if}}">{{@index}}: {{customer.name}} {{money total}}
  {{#each items}}{{> item}}{{#unless @last}}, {{/unless}}{{/each}}</li>
{{/each}}`;

exports.work = () => {
  const engine = Handlebars.create();
  engine.registerHelper("money", (cents) => `$${(cents / 100).toFixed(2)}`);
  engine.registerPartial("item", "<b>{{name}}</b> x {{count}}");
  const orders = Array.from({ length: 60 }, (_, index) => ({
    paid: index % 3 === 0,
    total: index * 137,
    customer: { name: `O'Neil & <${index}>` },
    items: ["tea", "milk", "jam"].map((name, count) => ({ name, count })),
  }));
  return engine.compile(SECTION.repeat(5))({ title: "Orders", orders });
};
