const Mustache = require("mustache");

function account(id, email, profile) {
  return { id, email, profile };
}

const accounts = new Map();
for (const id of [1, 2, 3]) accounts.set(id, account(id, `user${id}@example.com`, { name: `User ${id}` }));
accounts.set(4, account(4, { name: "Guest" })); // @bug

const view = {
  accounts: [...accounts.values()],
  name() {
    return this.profile.name.toUpperCase(); // @symptom
  },
};
console.log(Mustache.render("{{#accounts}}Dear {{name}}\n{{/accounts}}", view));
