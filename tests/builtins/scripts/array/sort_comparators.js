const numbers = () => Array.from({ length: 200 }, (_, i) => (i * 37) % 200);
const sum = (array) => array.reduce((a, b) => a + b);
let turn = 0;
console.log(sum(numbers().sort(() => (turn++ % 3) - 1))); // expect: 19900
console.log(numbers().sort(() => NaN).slice(0, 3).join()); // expect: 0,37,74
const emptied = numbers();
emptied.sort((a, b) => ((emptied.length = 0), a - b));
console.log(emptied.length, emptied[199]); // expect: 200 199
const kept = [3, 2, 1];
try { kept.sort(() => { throw 1; }); } catch {}
console.log(kept.join()); // expect: 3,2,1
console.log([10, 9, undefined, , "8", null, -1.5, "\u{1F600}", "\uFF5E"].sort().map(escape).join()); // expect: -1.5,10,8,9,null,%uD83D%uDE00,%uFF5E,undefined,
const many = Array.from({ length: 40000 }, (_, i) => (i % 2 ? i % 1000 : String((i - 1) % 1000))).sort();
console.log(many[0], many[39999], typeof many[40], typeof many[41]); // expect: -1 999 string number
function forever() { [1, 2].sort(forever); }
try { forever(); } catch (error) { console.log(error.name); } // expect: RangeError
