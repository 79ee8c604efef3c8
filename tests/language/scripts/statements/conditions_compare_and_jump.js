// A comparison in a condition agrees with its value, also when NaN makes both it and its opposite false.
function holds(a, b) {
  let s = "";
  if (a < b) s += " <";
  if (a <= b) s += " <=";
  if (a > b) s += " >";
  if (a >= b) s += " >=";
  if (a == b) s += " ==";
  if (a != b) s += " !=";
  if (a === b) s += " ===";
  if (a !== b) s += " !==";
  return s.trim();
}
function fails(a, b) {
  let s = "";
  if (!(a < b)) s += " <";
  if (!(a <= b)) s += " <=";
  if (!(a > b)) s += " >";
  if (!(a >= b)) s += " >=";
  if (!(a == b)) s += " ==";
  if (!(a != b)) s += " !=";
  if (!(a === b)) s += " ===";
  if (!(a !== b)) s += " !==";
  return s.trim();
}
console.log(holds(1, 2), "|", fails(1, 2)); // expect: < <= != !== | > >= == ===
console.log(holds(2, 2), "|", fails(2, 2)); // expect: <= >= == === | < > != !==
console.log(holds("2", 2), "|", fails("2", 2)); // expect: <= >= == !== | < > != ===
console.log(holds(NaN, 2), "|", fails(NaN, 2)); // expect: != !== | < <= > >= == ===
