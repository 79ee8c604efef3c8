const show = (value) => console.log(JSON.stringify(value));

show(String(new RegExp("a/b[/]\\/", "yg"))); // expect: "/a\\/b[/]\\//gy"
show(String(new RegExp("\n\\\n"))); // expect: "/\\n\\n/"
show(String(new RegExp(""))); // expect: "/(?:)/"
