const mustache = require("mustache");

const page = `<h1>{{title}}</h1> {{! a comment }}
{{#sections}}
<section id="{{id}}">{{#shout}}{{name}} of {{title}}{{/shout}}
  {{#items}}
  {{> item}}
  {{/items}}
  {{^items}}<p>Nothing in {{&name}}</p>{{/items}}
</section>
{{/sections}}
{{=<% %>=}}<footer><% owner.name %> {{untouched}}</footer>`;
const item = `<li>{{label}}: {{price}} {{#tags}}<i>{{.}}</i>{{/tags}} {{{raw}}}
{{#children}}{{> item}}{{/children}}</li>
`;
const makeItem = (n, depth) => ({
  label: `<"item" & 'é😀' ${n}>`,
  cents: n * 137,
  price() { return (this.cents / 100).toFixed(2); },
  tags: ["a/b", "c=d", "`e`"].slice(n % 4),
  raw: `<b>${n}</b>`,
  children: depth < 2 && n % 3 === 0 ? [makeItem(n / 3, depth + 1), makeItem(n + 1, depth + 1)] : [],
});
const view = {
  title: "Catalogue",
  owner: { name: "A & B" },
  shout: () => (text, render) => render(text).toUpperCase(),
  sections: Array.from({ length: 60 }, (_, id) => ({
    id, name: `<part ${id}>`, items: Array.from({ length: id % 13 }, (_, n) => makeItem(id + n, 0)),
  })),
};
console.log(mustache.render(page, view, { item }));
console.log(JSON.stringify(mustache.parse(page)));
try {
  mustache.render("{{#open}}", {});
} catch (error) {
  console.log(error.message);
}
