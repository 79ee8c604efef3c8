const { DateTime, Duration, Info, Interval } = require("luxon");

const start = DateTime.fromISO("2020-03-08T06:30:15.250Z", { zone: "America/New_York", locale: "en-US" });
console.log(start.toISO(), start.plus({ hours: 1 }).toISO(), start.offsetNameLong, start.plus({ days: 1 }).offsetNameShort);
for (const zone of ["asia/kolkata", "Australia/Lord_Howe", "Europe/London", "Nowhere/Land"]) {
  const there = start.setZone(zone);
  console.log(there.isValid, there.toISO(), there.isInDST, there.startOf("month").toISO());
}
for (const locale of ["en-GB", "de", "fr", "es", "ru", "ja", "ar-EG", "th"]) {
  const local = start.setLocale(locale);
  for (const preset of ["DATE_SHORT", "DATE_HUGE", "TIME_SIMPLE", "DATETIME_MED", "DATETIME_HUGE"]) {
    console.log(local.toLocaleString(DateTime[preset]));
  }
  console.log(local.toFormat("cccc d LLLL y, HH:mm"), Info.months("short", { locale }).join(), Info.weekdays("long", { locale }).join());
  console.log(local.minus({ days: 3 }).toRelative({ base: local }), local.plus({ days: 1 }).toRelativeCalendar({ base: local }));
  console.log(Duration.fromObject({ hours: 2, minutes: 1234 }, { locale }).toHuman());
  console.log(Interval.after(local, { days: 40 }).toLocaleString(DateTime.DATE_MED), Info.getStartOfWeek({ locale }));
}
console.log(DateTime.fromFormat("25 mai 1982", "d LLLL yyyy", { locale: "fr", zone: "Europe/Paris" }).toISO());
console.log(start.reconfigure({ outputCalendar: "hebrew", numberingSystem: "beng" }).toLocaleString(DateTime.DATE_FULL));
console.log(DateTime.fromISO("1850-01-01T00:00Z").setZone("Asia/Tokyo").toFormat("y-MM-dd HH:mm:ss"));
