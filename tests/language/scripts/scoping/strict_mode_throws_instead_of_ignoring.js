// Strict code throws where sloppy code fails silently or makes a global.
"use strict";
try { undeclared = 1; } catch (error) { console.log(error.name); } // expect: ReferenceError
try { Object.freeze({ a: 1 }).a = 2; } catch (error) { console.log(error.name); } // expect: TypeError
try { ({ get a() {} }).a = 2; } catch (error) { console.log(error.name); } // expect: TypeError
try { "text".a = 1; } catch (error) { console.log(error.name); } // expect: TypeError
try { eval("with ({}) {}"); } catch (error) { console.log(error.name); } // expect: SyntaxError
