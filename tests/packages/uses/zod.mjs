import { z } from "zod";

const Site = z.object({ home: z.url({ protocol: /^https$/ }), address: z.ipv6(), token: z.base64() });
console.log(Site.parse({ home: "https://example.com", address: "::1", token: "AA==" }));
console.log(z.prettifyError(Site.safeParse({ home: "example", address: "1::2::3", token: "*" }).error));
