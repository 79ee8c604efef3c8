// Prints a line for each sample: its locale, its name and the result. The arguments are a topic, and the locales.
const [topic, ...locales] = process.argv.slice(2);
const lines = [];
// Node 20 has a narrow space in a date's parts where its text has a plain one. The specification makes them agree.
const parts = (list) => list.map((part) => Object.values(part).join("|").replaceAll("\u202f", " ")).join(" + ");
const PREFIXES = { dateStyle: "date ", timeStyle: "time ", timeZoneName: "zone " };
const named = (options) => Object.entries(options).map(([key, value]) => (PREFIXES[key] ?? "") + value).join(" ") || "default";

const usd = { style: "currency", currency: "USD" };
const eur = { style: "currency", currency: "EUR" };
const unit = (name, unitDisplay) => ({ style: "unit", unit: name, unitDisplay });
const NUMBER_STYLES = [
  {}, { style: "percent" }, { signDisplay: "always" }, { useGrouping: false }, { minimumIntegerDigits: 5 },
  { maximumSignificantDigits: 3 }, { notation: "scientific" }, { notation: "engineering" }, { notation: "compact" },
  { notation: "compact", compactDisplay: "long" }, { numberingSystem: "arab" }, { numberingSystem: "deva" },
  usd, eur, { style: "currency", currency: "JPY" }, { style: "currency", currency: "CHF" },
  { ...usd, currencySign: "accounting" }, { ...usd, currencySign: "accounting", signDisplay: "always" },
  { ...usd, currencyDisplay: "narrowSymbol" }, { ...eur, currencyDisplay: "code" }, { ...eur, currencyDisplay: "name" },
  { ...eur, notation: "compact", minimumFractionDigits: 0, maximumFractionDigits: 1 }, unit("percent", "short"), unit("celsius", "short"),
  unit("meter", "long"), unit("day", "long"), unit("hour", "narrow"), unit("kilometer-per-hour", "short"),
  unit("megabyte-per-second", "long"), unit("gram-per-acre", "short"),
];
const NUMBERS = [0, 1, 2, -5, 0.256, 1000, 1234.5, -98765.4321, 999999, 21e6, 1.5e9, NaN, -Infinity];

const date = { year: "numeric", month: "long", day: "numeric" };
const time = { hour: "numeric", minute: "numeric" };
const DATE_STYLES = [
  {}, ...["full", "long", "medium", "short"].flatMap((s) => [{ dateStyle: s }, { timeStyle: s }, { dateStyle: s, timeStyle: s }]),
  date, { ...date, weekday: "long" }, { ...date, month: "short", weekday: "short" }, { ...date, ...time },
  { ...date, era: "short" }, { year: "2-digit", month: "2-digit", day: "2-digit" }, { year: "numeric", month: "long" },
  { month: "short", day: "numeric" }, { month: "long" }, { month: "narrow" }, { weekday: "long" }, { year: "numeric" },
  { day: "2-digit" }, time, { ...time, weekday: "short" }, { ...time, hourCycle: "h12" },
  { ...time, hourCycle: "h23" }, { hour: "2-digit", minute: "2-digit", second: "2-digit" }, { hour: "numeric" },
  { minute: "numeric", second: "numeric", fractionalSecondDigits: 2 }, { hour: "numeric", dayPeriod: "long", hourCycle: "h12" },
  { timeStyle: "short", hourCycle: "h12" }, { timeStyle: "medium", hourCycle: "h23" }, { timeZoneName: "short" },
  { dateStyle: "long", calendar: "buddhist" }, { dateStyle: "long", calendar: "japanese" }, { ...date, calendar: "hebrew" },
  { calendar: "persian" }, { dateStyle: "full", calendar: "islamic-civil" }, { numberingSystem: "thai" },
];
const TIMES = [Date.UTC(2020, 2, 4, 8, 6, 7, 890), Date.UTC(1999, 6, 25, 22, 30)];
const SPANS = [1000, 36e5, 9 * 36e5, 2 * 864e5, 40 * 864e5, 400 * 864e5];
const ZONES = ["UTC", "America/Los_Angeles", "Europe/London", "Europe/Berlin", "Asia/Kolkata", "Australia/Sydney", "Etc/GMT+5"];

const TOPICS = {
  numbers(locale, note) {
    for (const style of NUMBER_STYLES) {
      const format = new Intl.NumberFormat(locale, style);
      for (const number of NUMBERS) note(named(style), number, format.format(number));
      note(named(style), "parts", parts(format.formatToParts(-1234567.8)));
      for (const range of [[3, 5], [5, 5], [2e6, 3e6], [-3, -2]]) note(named(style), range, format.formatRange(...range));
    }
    note("bigint", "", (12345678901234567890n).toLocaleString(locale));
    note("array", "", [1234.5, 0.5].toLocaleString(locale, eur));
  },
  words(locale, note) {
    for (const type of ["cardinal", "ordinal"]) {
      const rules = new Intl.PluralRules(locale, { type });
      note(type, "", [0, 1, 2, 3, 4, 5, 6, 11, 12, 21, 22, 23, 100, 101, 1e6, 0.5, 1.5].map((n) => rules.select(n)).join());
    }
    for (const style of ["long", "short", "narrow"]) {
      for (const type of ["conjunction", "disjunction", "unit"]) {
        const format = new Intl.ListFormat(locale, { type, style });
        for (const list of [["a", "b"], ["a", "b", "c", "Iris"], ["a", "ocho"]]) note(`${type} ${style}`, list, format.format(list));
      }
      for (const numeric of ["always", "auto"]) {
        const format = new Intl.RelativeTimeFormat(locale, { style, numeric });
        for (const unit of ["second", "hour", "day", "week", "month", "quarter", "year"]) {
          note(`${unit} ${style}`, numeric, [-2, -1, 0, 1, 5, 1234.5].map((n) => format.format(n, unit)).join("; "));
        }
      }
    }
  },
  dates(locale, note) {
    for (const style of DATE_STYLES) {
      const format = new Intl.DateTimeFormat(locale, { ...style, timeZone: "America/New_York" });
      for (const at of TIMES) note(named(style), at, format.format(at));
      note(named(style), "parts", parts(format.formatToParts(TIMES[0])));
      const { calendar, numberingSystem, hourCycle } = format.resolvedOptions();
      note(named(style), "options", [calendar, numberingSystem, hourCycle].join());
    }
    for (const method of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]) {
      note(method, "", new Date(TIMES[0])[method](locale, { timeZone: "UTC" }));
    }
  },
  ranges(locale, note) {
    for (const style of [{}, date, time, { ...date, ...time }, { month: "short", day: "numeric" }, { dateStyle: "medium", timeStyle: "short" }]) {
      const format = new Intl.DateTimeFormat(locale, { ...style, timeZone: "UTC" });
      for (const span of SPANS) note(named(style), span, parts(format.formatRangeToParts(TIMES[0], TIMES[0] + span)));
    }
  },
  zones(locale, note) {
    for (const timeZoneName of ["short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric"]) {
      for (const timeZone of ZONES) {
        const format = new Intl.DateTimeFormat(locale, { ...time, timeZone, timeZoneName });
        note(`${timeZone} ${timeZoneName}`, "", TIMES.map((at) => format.format(at)).join("; "));
      }
    }
  },
};

for (const locale of locales) {
  TOPICS[topic](locale, (name, input, result) => lines.push([locale, name, input, result].join("\t")));
}
console.log(lines.join("\n"));
