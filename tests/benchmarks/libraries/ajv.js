const Ajv = require("ajv");

const SCHEMA = {
  type: "object",
  required: ["id", "name", "lines"],
  additionalProperties: false,
  properties: {
    id: { type: "integer", minimum: 1 },
    name: { type: "string", pattern: "^[A-Z][a-z]+\\d*$", maxLength: 12 },
    state: { enum: ["open", "paid"] },
    lines: { type: "array", minItems: 1, items: { $ref: "#/definitions/line" } },
  },
  definitions: {
    line: { type: "object", properties: { sku: { type: "string" }, price: { anyOf: [{ type: "number" }, { const: "free" }] } } },
  },
};

exports.work = () => {
  const validate = new Ajv({ allErrors: true, logger: false }).compile(SCHEMA);
  const outcomes = Array.from({ length: 2000 }, (_, id) => {
    const lines = [{ sku: `s${id}`, price: id % 7 ? id / 4 : "none" }, { sku: id % 11 ? "a" : 5, price: "free" }];
    return validate({ id, name: `Order${id}`, state: id % 5 ? "open" : "lost", lines }) || validate.errors.length;
  });
  return outcomes.join();
};
