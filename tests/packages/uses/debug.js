process.env.DEBUG = "shop:*,-shop:quiet";
process.env.DEBUG_HIDE_DATE = "true";
const debug = require("debug");

debug("shop:cart")("added %o, %d in all: %O", { tea: [1, 2] }, 3, new Map([[1, 2]]));
debug("shop:quiet")("hidden");
console.log(debug("shop").extend("till").enabled, debug.disable());
