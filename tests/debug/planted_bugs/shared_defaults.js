const _ = require("lodash");

const defaults = { network: { retries: 3, timeout: 500 } };

function client(name, options) {
  return { name, ..._.defaultsDeep({}, options, defaults) };
}

function healthCheck(name) {
  return { name, ..._.merge(defaults, { network: { retries: 0 } }) }; // @bug
}

const services = [client("search", { network: { timeout: 50 } }), healthCheck("ping"), client("mail", {})];
const payments = client("payments", { network: { timeout: 9000 } });
console.log(services.length, "others; payments retries", payments.network.retries, "times"); // @symptom
