// node: too old
// The specification asks for this. V8 reads such years as short ones, or not at all.
for (const year of ["-271820", "-000001", "0000", "0012", "0099", "0100"]) {
  const date = new Date(`${year}-06-15T12:00:00Z`);
  console.log(Date.parse(date.toUTCString()) === +date, new Date(`${date}`).getUTCFullYear());
}
// expect: true -271820
// expect: true -1
// expect: true 0
// expect: true 12
// expect: true 99
// expect: true 100
