// Asks the running Node's ICU how long the months of the Umm al-Qura calendar are, and writes the table.
//
//     node scripts/generate_umm_al_qura.js
"use strict";

const { writeFileSync } = require("node:fs");
const { join } = require("node:path");

const DAY = 86400000;
const dayOfMonth = new Intl.DateTimeFormat("en-u-ca-islamic-umalqura", { day: "numeric", timeZone: "UTC" });

let start = Date.UTC(1882, 10, 12); // the first day of the year 1300
const years = Array.from({ length: 301 }, () => {
  let bits = 0;
  for (let month = 0; month < 12; month++) {
    const isLong = dayOfMonth.format(start + 29 * DAY) === "30";
    bits |= Number(isLong) << month;
    start += (isLong ? 30 : 29) * DAY;
  }
  return bits.toString(16).padStart(3, "0");
});

writeFileSync(
  join(__dirname, "../engine/glassjs/builtins/temporal/umm_al_qura.py"),
  `"""The months of 30 days in the years 1300 to 1600, a bit for each. Written by scripts/generate_umm_al_qura.js."""

LONG_MONTHS = """
${years.join(" ").match(/.{1,111}(?= |$)/g).map((line) => line.trim()).join("\n")}
"""
`,
);
