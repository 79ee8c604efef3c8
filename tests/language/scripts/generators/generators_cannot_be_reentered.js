// A running generator cannot be resumed. Its parameters are bound at the call.
const running = (function* () { running.next(); })();
try { running.next(); } catch (error) { console.log(error.name); } // expect: TypeError
try { (function* (a = missing) {})(); } catch (error) { console.log(error.name); } // expect: ReferenceError
try { new (function* () {})(); } catch (error) { console.log(error.name); } // expect: TypeError
