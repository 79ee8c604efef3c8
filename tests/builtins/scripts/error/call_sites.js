function caller() {
  const saved = Error.prepareStackTrace, holder = {};
  Error.prepareStackTrace = (error, sites) => sites;
  Error.captureStackTrace(holder, caller);
  const [site] = holder.stack;
  Error.prepareStackTrace = saved;
  return site;
}
function plain() { return caller(); }
class Cart {
  constructor() { this.made = caller(); }
  total() { return caller(); }
}
const summary = (site) =>
  [site.getFunctionName(), site.getTypeName(), site.getMethodName(), site.isToplevel(), site.isConstructor()].join();
console.log(summary(plain())); // expect: plain,,,true,false
console.log(summary(new Cart().made)); // expect: Cart,,,false,true
console.log(summary(new Cart().total())); // expect: total,Cart,total,false,false
console.log(summary({ alias: plain }.alias())); // expect: plain,Object,alias,false,false
console.log(plain().getLineNumber(), plain().getColumnNumber(), plain().getFileName().endsWith("call_sites.js")); // expect: 9 27 true
console.log(plain().getEnclosingLineNumber(), plain().getEnclosingColumnNumber()); // expect: 9 1
console.log(plain().getFunction() === plain, new Cart().total().getThis()); // expect: true undefined

Error.prepareStackTrace = (error, sites) => `${error.name} in ${sites[0].getFunctionName()}`;
function fails() { null.x; }
try { fails(); } catch (error) { console.log(error.stack); } // expect: TypeError in fails

Error.prepareStackTrace = (error) => "again " + error.stack.split("\n")[0];
console.log(new Error("inside").stack); // expect: again Error: inside
