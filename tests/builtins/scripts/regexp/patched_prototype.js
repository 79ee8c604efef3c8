const show = (value) => console.log(JSON.stringify(value));

const regexp = /a/g;
show("banana".replace(regexp, "o")); // expect: "bonono"
const { exec } = RegExp.prototype;
let calls = 0;
RegExp.prototype.exec = function (subject) {
  calls++;
  return exec.call(this, subject);
};
const results = ["banana".replace(regexp, "o"), "banana".split(regexp), regexp.test("b")];
RegExp.prototype.exec = exec;
show([results, calls]); // expect: [["bonono",["b","n","n",""],false],11]
show("banana".replace(regexp, "o")); // expect: "bonono"
const global = Object.getOwnPropertyDescriptor(RegExp.prototype, "global");
Object.defineProperty(RegExp.prototype, "global", { get: () => false });
const once = "banana".replace(regexp, "o");
Object.defineProperty(RegExp.prototype, "global", global);
show(once); // expect: "bonana"
