const dayjs = require("dayjs");

for (const name of ["utc", "timezone", "advancedFormat"]) dayjs.extend(require(`dayjs/plugin/${name}`));

for (const zone of ["America/New_York", "Europe/Berlin", "Asia/Kathmandu", "Australia/Sydney", "UTC"]) {
  for (const text of ["2020-03-08 02:30", "2021-10-31 00:00", "1999-12-31 23:59:59"]) {
    console.log(dayjs.tz(text, zone).format(), dayjs.utc(text).tz(zone).format("YYYY-MM-DD HH:mm Z z zzz"));
  }
  console.log(dayjs.utc("2020-06-15T12:00").tz(zone).startOf("day").toISOString());
}
console.log(dayjs.tz.guess() === new Intl.DateTimeFormat().resolvedOptions().timeZone);
