const show = (value) => console.log(JSON.stringify(value));

function grown() {
  let text = "";
  for (let i = 0; i < 2000; i++) text += `${i},`;
  return text;
}

show([grown().charCodeAt(5), grown().slice(-5), grown().indexOf("1999"), grown().split(",").length]); // expect: [44,"1999,",8885,2001]
show([grown().includes(grown()), grown().replace(grown(), "x"), "x".replace(/x/, grown()).length]); // expect: [true,"x",8890]
show([/(\d+),$/.exec(grown())[1], new RegExp(grown()).test(grown()), typeof grown().valueOf()]); // expect: ["1999",true,"string"]
show([(grown() + grown()).lastIndexOf(grown()), (grown() + grown()).lastIndexOf(grown(), 100)]); // expect: [8890,0]
