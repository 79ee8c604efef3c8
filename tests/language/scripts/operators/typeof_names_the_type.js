// `typeof` names the type, even of a name that is not declared.
console.log([undefined, null, true, 1, 1n, "", Symbol(), [], class {}].map((value) => typeof value).join());
// expect: undefined,object,boolean,number,bigint,string,symbol,object,function
console.log(typeof missing); // expect: undefined
try { typeof early; let early; } catch (error) { console.log(error.name); } // expect: ReferenceError
