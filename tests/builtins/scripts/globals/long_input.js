function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

console.log(parseInt("9".repeat(5000)), parseInt("-" + "z".repeat(5000), 36), parseInt("0".repeat(5000) + "12")); // expect: Infinity -Infinity 12
console.log(parseInt("1".repeat(1024), 2), parseInt("1" + "0".repeat(1023), 2), parseInt("9007199254740993")); // expect: Infinity 8.98846567431158e+307 9007199254740992
console.log(parseInt("1_0"), parseInt("١"), 1 / parseInt("-0"), parseFloat("1_0"), parseFloat("inf")); // expect: 1 NaN -Infinity 1 NaN
console.log(parseFloat("0." + "3".repeat(5000)), JSON.parse("1" + "0".repeat(5000))); // expect: 0.3333333333333333 Infinity

const text = "a😀é /".repeat(30000);
console.log(encodeURIComponent(text).length, decodeURIComponent(encodeURIComponent(text)) === text); // expect: 750000 true
console.log(escape(text).length, unescape(escape(text)) === text); // expect: 600000 true
attempt(() => encodeURI(text.slice(0, 2))); // expect: URIError: URI malformed
attempt(() => decodeURI("%ED%A0%80")); // expect: URIError: URI malformed
