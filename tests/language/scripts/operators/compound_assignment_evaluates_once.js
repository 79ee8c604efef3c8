// A compound assignment evaluates its target once.
let n = 7;
console.log(n += 3, n -= 1, n *= 4, n /= 2, n %= 11, n **= 2); // expect: 10 9 36 18 7 49
console.log(n <<= 2, n >>= 1, n >>>= 1, n &= 29, n |= 2, n ^= 1); // expect: 196 98 49 17 19 18
const list = [1, 2];
let i = 0;
list[i++] += 10;
console.log(list, i); // expect: [ 11, 2 ] 1
