const { createLogger, format, transports } = require("winston");

const logger = createLogger({
  defaultMeta: { service: "shop" },
  format: format.combine(format.splat(), format.json()),
  transports: [new transports.Console()],
});
logger.info("sold %d of %s", 2, "tea");
logger.debug("hidden");
logger.child({ till: 1 }).warn("low", { left: [1] });
logger.on("finish", () => console.log("finished")).end();
