// Static fields and blocks run in order when the class is defined, with the class as `this`.
class Config {
  static log = [this.first()];
  static { var own = "block"; this.log.push(own); }
  static size = Config.log.length;
  static first() { return "field"; }
}
console.log(Config.log, Config.size, typeof own); // expect: [ 'field', 'block' ] 2 undefined
