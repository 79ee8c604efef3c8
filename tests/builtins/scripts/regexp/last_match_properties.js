const show = (value) => console.log(JSON.stringify(value));

/(\d+)-(\d+)/.test("from 10-20 on");
show([RegExp.$1, RegExp.$2, RegExp.$3, RegExp.lastMatch, RegExp.lastParen]); // expect: ["10","20","","10-20","20"]
show([RegExp.leftContext, RegExp.rightContext, RegExp.input]); // expect: ["from "," on","from 10-20 on"]
/x/.test("a failure changes nothing");
show(RegExp.$1); // expect: "10"
"a1 b2 c3".replace(/[a-z](\d)/g, "");
show([RegExp.$1, RegExp["$`"]]); // expect: ["3","a1 b2 "]
"a1 b2".match(/\d/g);
show(RegExp["$&"]); // expect: "2"
show("a1 b2".replace(/[a-z](\d)/g, () => RegExp.$1)); // expect: "2 2"
