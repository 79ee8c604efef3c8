const moment = require("moment");

const epoch = moment.utc("2019-12-25T08:30:15.250Z");
const units = ["hours", "days", "weeks", "months"];
for (let step = 0; step < 250; step++) {
  const time = epoch.clone().add(step * 7 - 500, units[step % 4]).utcOffset((step % 9) * 90 - 330);
  const text = time.format("dddd, MMMM Do YYYY, h:mm:ss.SSS a Z");
  const parsed = moment.parseZone(text, "dddd, MMMM Do YYYY, h:mm:ss.SSS a Z", true);
  console.log([
    text, parsed.isSame(time), time.format("GGGG-[W]WW-E Qo DDDD LL"), time.from(epoch), time.calendar(epoch),
    time.diff(epoch, "months", true), moment.duration(time.diff(epoch)).toISOString(), time.clone().endOf("quarter").toISOString(),
  ].join(" | "));
}
for (const text of ["2020-02-30", "2020-W10-3T12", "20200229T235959,5+0530", "Tue, 01 Nov 2016 01:23:45 GMT"]) {
  console.log(JSON.stringify([moment.utc(text), moment.utc(text).invalidAt()]));
}
