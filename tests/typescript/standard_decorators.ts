(Symbol as any).metadata ??= Symbol("Symbol.metadata");
const log = (...values: unknown[]) => console.log(...values);
const accesses: any = {};

function trace(label: string) {
  log("evaluate", label);
  return function (value: any, context: any): any {
    log("apply", label, typeof value, context.kind, context.name, context.static, context.private, Object.keys(context));
    log(Object.keys(context.access ?? {}).sort());
    accesses[label] = context.access;
    context.metadata[label] = context.kind;
    context.addInitializer(function (this: any) { log("initializer", label, typeof this); });
    switch (context.kind) {
      case "field": return (initial: unknown) => `${label}(${initial})`;
      case "class": return undefined;
      case "accessor": return {
        get() { return `${label}.get(${value.get.call(this)})`; },
        set(to: unknown) { value.set.call(this, `${label}.set(${to})`); },
        init: (initial: unknown) => `${label}.init(${initial})`,
      };
      default: return function (this: any, ...rest: unknown[]) { return `${label}(${value.apply(this, rest)})`; };
    }
  };
}
const key = (name: string) => (log("key", name), name);
const holder = { self(this: any) { log("this is the holder", this === holder); } };

class Base { inherited() { return "base"; } }

@trace("outer") @trace("inner")
class All extends (log("heritage"), Base) {
  @trace("f1") @trace("f2") field = 1;
  @trace("empty") empty?: number;
  @trace("m1") @trace("m2") method(x: number) { return x; }
  @trace("g") get pair() { return "got"; }
  @trace("s") set pair(value) { log("set", value); }
  @trace("a1") @trace("a2") accessor size = 2;
  @trace("computed") accessor [key("c")] = 3;
  @trace("computed field") [key("d")] = 4;
  accessor plain = 5;
  static accessor #counter = 6;
  @trace("sf") static total = 7;
  @trace("sm") static make() { return All.#counter++; }
  @trace("pf") #secret = 8;
  @trace("pm") #hidden() { return this.inherited(); }
  @trace("pg") get #both() { return 9; }
  @trace("ps") set #both(value) { log("private set", value); }
  @trace("pa") accessor #kept = 10;
  @holder.self other() {}
  static { log("static block", this.total); }
  privates() { this.#both = 1; this.#kept = 2; return [this.#secret, this.#hidden(), this.#both, this.#kept]; }
}

const all: any = new All();
all.pair = 1; all.size = 20; all.plain++; all.c = 30;
log({ ...all }, all.method(1), all.pair, all.size, all.plain, all.c, All.make(), all.privates());
log(accesses.pf.get(all), accesses.pf.has({}), accesses.pa.set(all, 0), accesses.pm.get(all).call(all), accesses.f1.has(all));

class Child extends All { @trace("child") extra() {} }
const metadata = (Child as any)[(Symbol as any).metadata];
log(Object.keys(metadata), metadata.outer);

const subclass = (value: any) => class extends value { added = true; };
export @subclass class Replaced { static self() { return Replaced; } static first = new this(); }
log(Replaced.self() === Replaced, { ...Replaced.first });

const made = [1, 2].map((n) => class { @((_: unknown) => () => n) value = 0; });
log(made.map((Each) => new Each().value));
const Named = @trace("expression") class {};
log(Named.name);

let late: any;
for (const bad of [() => 1, (_: unknown, context: any) => context.addInitializer(1), (_: unknown, c: any) => void (late = c)]) {
  try { class Bad { @(bad as any) method() {} } late.addInitializer(() => {}); } catch (error: any) { log(error.name); }
}
