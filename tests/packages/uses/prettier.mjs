import { format } from "prettier";

console.log(await format("const  add=(a,b)=>{return a+b} // sum\nadd( 'x',[1,2] )", { filepath: "a.js" }));
