// Any value can be thrown, and reaches the nearest `catch`, across calls.
function fail(value) { throw value; }
try { [0].forEach(() => fail(7)); } catch (error) { console.log(error); } // expect: 7
try { fail(undefined); } catch (error) { console.log(error); } // expect: undefined
try { try { fail(1); } catch (error) { throw error + 1; } } catch (error) { console.log(error); } // expect: 2
try { fail(0); } catch { console.log("no binding"); } // expect: no binding
