import { Service, Shape } from "./service";

const show = (value: any): string => Array.isArray(value) ? `[${value.map(show)}]` : value?.name ?? String(value);
(Reflect as any).metadata = (key: string, value: unknown) => () => console.log(" ", key, show(value));

function trace(label: string) {
  console.log("evaluate", label);
  return (target: any, key?: any, third?: any): any => {
    console.log("apply", label, typeof target, key, typeof third === "object" ? Object.keys(third) : third);
  };
}
const double = (target: any, key: string, { value }: any): any => ({ value: (x: number) => 2 * value(x) });
const subclass = (target: any): any => class extends target { added = true; };
const computed = "made up";
enum Size { Small, Large }
enum Colour { Red = "red" }
interface Local { a: 1 }
type Text = string;

@trace("class") @subclass
class Model {
  @trace("static") static count: number = 1;
  @trace("a") @trace("b") name: string = "n";
  @trace("declared") declare declared: boolean;
  @trace("computed") [computed]?: Map<string, Array<number>>;
  @trace("accessor") accessor size: Size = Size.Small;
  @trace("getter") get text(): Text { return ""; }
  set text(value: Text) {}
  constructor(@trace("p0") public service: Service, @trace("p1") @trace("p1b") shape?: Shape) {}
  @double twice(x: number) { return x; }
  @trace("types") types(
    a: string | null, b: 1 | 2, c: string | number, d: Local, e: Colour, f: () => void, g: number[], h: [1, 2], i,
    j: { a: 1 }, k: Date, l: bigint, m: "a" | "b", n: (string), o: readonly Local[], p: symbol, ...rest: boolean[]
  ): void {}
  @trace("async") async load() {}
  onlyParameter(a: Model, @trace("only") b: any): a is Model { return true; }
  static self() { return Model; }
}
const model = new Model(new Service());
console.log({ ...model }, model.twice(4), Model.self() === Model);
