// The argument is the URL of zod's entry: its TypeScript source, or the published JavaScript.
const { z } = await import(process.argv[2]);

const Item = z.object({
  sku: z.string().regex(/^[a-z]\d+$/),
  price: z.number().positive().multipleOf(0.5),
  tags: z.array(z.enum(["new", "sale"])).max(2).default([]),
});
const Payment = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("card"), number: z.string().length(4) }),
  z.object({ kind: z.literal("cash"), amount: z.coerce.number().int() }),
]);
const Tree = z.lazy(() => z.object({ name: z.string().trim().toUpperCase(), children: z.array(Tree).optional() }));
const Order = z
  .object({
    id: z.string().uuid(),
    email: z.string().email(),
    placed: z.string().datetime().transform((text) => new Date(text).getUTCFullYear()),
    items: z.array(Item).nonempty(),
    payment: Payment,
    totals: z.map(z.string(), z.bigint()),
    pair: z.tuple([z.boolean(), z.union([z.null(), z.number()])]),
    tree: Tree,
  })
  .strict()
  .refine((order) => order.items.length < 3, { message: "too many items" });

const good = {
  id: "123e4567-e89b-42d3-a456-426614174000",
  email: "ada@example.com",
  placed: "2024-02-29T12:00:00Z",
  items: [{ sku: "a1", price: 2.5 }],
  payment: { kind: "cash", amount: "12" },
  totals: new Map([["net", 10n]]),
  pair: [true, null],
  tree: { name: " root ", children: [{ name: "leaf" }] },
};
const show = (result) => console.dir(result.success ? result.data : result.error.issues, { depth: 9 });

show(Order.safeParse(good));
for (const key of Object.keys(good)) {
  for (const value of [undefined, "😀", -1.25, [{}], { kind: "card" }]) show(Order.safeParse({ ...good, [key]: value }));
}
show(Order.safeParse({ ...good, extra: 1 }));
show(Order.safeParse({ ...good, items: Array(3).fill(good.items[0]) }));
show(await z.string().refine(async (text) => text === "yes").safeParseAsync("no"));
show(Item.partial().extend({ note: z.string().catch("none") }).safeParse({ note: 1 }));
try {
  Item.parse({ sku: "1" });
} catch (error) {
  console.log(error instanceof z.ZodError, error.message, error.flatten());
}
if (z.toJSONSchema) console.log(JSON.stringify(z.toJSONSchema(z.object({ item: Item, payment: Payment, tree: Tree }))));
