// Private methods and accessors need a receiver of their class, and a method cannot be replaced.
class Account {
  #cents = 0;
  get #euros() { return this.#cents / 100; }
  set #euros(n) { this.#cents = n * 100; }
  #show() { return `${this.#euros} euros`; }
  static #open() { return new Account(); }
  static demo() { const account = this.#open(); account.#euros += 2; return account.#show(); }
  replace() { this.#show = null; }
}
console.log(Account.demo()); // expect: 2 euros
try { new Account().replace(); } catch (error) { console.log(error.name); } // expect: TypeError
try { (class extends Account {}).demo(); } catch (error) { console.log(error.name); } // expect: TypeError
