// `let`, `const` and `class` cannot be used before their declaration has run.
try { a; let a; } catch (error) { console.log(error.name); } // expect: ReferenceError
try { a = 1; let a; } catch (error) { console.log(error.name); } // expect: ReferenceError
try { const a = a; } catch (error) { console.log(error.name); } // expect: ReferenceError
try { new A(); class A {} } catch (error) { console.log(error.name); } // expect: ReferenceError
try { for (const a of [a]); } catch (error) { console.log(error.name); } // expect: ReferenceError
const read = () => late;
try { read(); } catch (error) { console.log(error.name); } // expect: ReferenceError
let late = 1;
console.log(read()); // expect: 1
