const { z } = require("zod");

exports.work = () => {
  const user = z.object({ name: z.string().min(2), age: z.number().int().optional(), tags: z.array(z.enum(["a", "b"])) });
  const outcomes = Array.from({ length: 1000 }, (_, age) => user.safeParse({ name: age % 9 ? "Ada" : "", age, tags: ["a"] }));
  return JSON.stringify(outcomes.map((outcome) => outcome.data ?? outcome.error.issues[0].code));
};
