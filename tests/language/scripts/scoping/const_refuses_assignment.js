// Assigning to a `const` throws, in sloppy code too. Its value may still change.
const list = [];
list.push(1);
try { list = []; } catch (error) { console.log(error.name); } // expect: TypeError
try { (() => list++)(); } catch (error) { console.log(error.name); } // expect: TypeError
try { for (const i = 0; i < 1; i++); } catch (error) { console.log(error.name); } // expect: TypeError
console.log(list); // expect: [ 1 ]
