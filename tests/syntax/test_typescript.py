import pytest

from glassjs.syntax.goal import Goal
from tests.syntax.reading import PACKAGES, ask_node, check, read, shape, walk

ERASED = r"""
let a: number = 1, b!: string, {c}: D<E<F>>= g, h: typeof import("m", {with: {a: "b"}}).i<j>[k][];
let a: new (b?: C, ...d: E[]) => F, g: abstract new () => G, h: <T>({a, b}: T, [c]) => asserts a is B, i: (j) => k;
let a: (B | C)[] | (keyof D) & {}, e: [f?: G, ...h: I[]] | readonly [J?, ...K], l: `a${M}b${-1}`, n: unique symbol;
type A<in out T, const U extends V = W,> = | T extends [infer X extends string, ...infer _] ? X : T extends Y ? 1 : 2
type A = T extends infer U extends V ? 1 : (infer W extends X ? 2 : 3); type as = {-readonly [K in T as `a${K}`]+?: 1}
interface A<T> extends B<T>, C.D { (a): b; new <T>(a): b, readonly [k: string]: c; get a(): b; get?: 1; [S.i]<T>(): b }
function f<T>(this: T, a?: B, {c}: D = {}, ...e: F[]): a is G {} function g(): asserts this {}
function f(a: string): void; function f(a: number): void; function f(a) {} x = function <T>(a: T): T { return a }
x = (a: B, c?, d: E = 1, ...f: G[]): H => a; x = async <T,>(a?: T): Promise<T> => a; x = <T extends U>(a) => a;
x = ({a}: B, [c]: D = []) => a; x = (): void => {}; x = (a): a is B => true; x = async (a): B => a
x = a ? (b) : c => d; x = a ? (b): C => d : e; x = a ? (b, c) : (d) => e; x = a ? b + (c) : d => e
x = a ? y => (b) : c => d; x = a ? (b: C): D => e : f; x = a ? async (b) : c; switch (a) { case (b): c }
x = a as B as C[] satisfies D; x = [1] as const; x = <A>b + <C<D>>(e); x = <const>["a"]; (a as B) = c; a + b as C > d
a!.b![c]!(); a!++; a! = b; a?.b!.c; x = a! / b; x = a != b; for (const a: B = c as D;;); for (a! of b as C);
f<A>(b); new F<A>; new F<A, B>(c); f<A>`b`; f?.<A>(); x = f<A>; x = f<A> ?? g; f<<T>() => T>(); async<A>(b)
x = a < b > c; x = a < b >> c; x = a < b >= c; f(a < b, c > d); x = a << b > (c); x = a < b > +c; x = a < (b + 1)
x = { m<T>(a: T): T {}, get a(): B {}, set a(b: C) {}, async *n<T>() {} }; try {} catch (e: unknown) {}
abstract class A<T> extends B<T> implements C<T>, D { abstract m(): void; abstract a: B; declare b; [k: string]: 1 }
class A { private static readonly a?: B = 1; b!: C; public override async *m?<T>(): D {} static [k: string]: 1 }
class A { constructor(); constructor(a?) {} #m(): void; #m() {} readonly; static static; private() {} declare: B }
x = class<T> {}; x = class implements A {}; class B extends f<C>()<D> { static {} get a(): E { return super.m<F>() } }
declare const a: B, c; declare function f(arguments): void; declare class D { m(); static e } declare enum E { A } x
declare module "m" { import a from "a"; export = a; export default b } declare global { var a } declare module "n"; x
namespace A.B { export type C = 1; interface D {} namespace E {} } declare namespace G {} x
type; type = 1; declare(); abstract.a; namespace = module.exports; global.a; as as as; satisfies satisfies satisfies
import type A from "a"; import type {B} from "b"; import type * as C from "c"; import type D = require("d"); export {}
import type from "a"; import {type B, type C as D, type as e, type as as} from "b"; f(type, e); export {}
import A, {B, c, d} from "a"; import * as E from "e"; import {} from "f"; import "g"; let h: A<typeof d> = c
import {a, b, c, d, e} from "m"; function f(a) { { var b } return [a, b, c] } x = {d: 1}.d; export {e}
type A = 1; interface B {} const d = 1; export {A, B as E, d}; export default A
type A = 1; const A = 1; export {A}; export type {A as B}; export type * from "m"; export type * as C from "m"
export {type A, b} from "m"; export {type C} from "n"; export type D = 1; export interface E {} export declare let f
export function f(): void; export function f() {} export default function g(): void; export default function g() {}
export default abstract class<T> {} export abstract class B {}
export default interface A {} export const b = 1
""".strip().splitlines()

TRANSPILE = """text => require('typescript').transpileModule(text, {
    compilerOptions: {target: 'esnext', module: 'preserve'},
}).outputText"""


def statements(text, name):
    result = read(text, Goal.MODULE, name)
    assert result.diagnostics == [], text
    list(walk(result.program))
    return [statement for statement in shape(result.program.body) if statement != ("ExportList", [], None)]


def assert_erased_like_tsc(texts):
    for text, output in zip(texts, ask_node(TRANSPILE, texts), strict=True):
        assert statements(text, "test.ts") == statements(output, "test.js"), text


def test_each_construct_is_erased_as_tsc_erases_it():
    assert_erased_like_tsc(ERASED)


def test_real_sources_are_erased_as_tsc_erases_them():
    names = ["core/schemas.ts", "core/checks.ts", "core/errors.ts", "classic/schemas.ts", "mini/schemas.ts"]
    assert_erased_like_tsc([(PACKAGES / "zod/src/v4" / name).read_text(encoding="utf-8") for name in names])


@pytest.mark.parametrize("pattern", ["zod/src/**/*.ts", "typescript/lib/*.d.ts"])
def test_valid_typescript_has_no_errors(pattern):
    paths = sorted(PACKAGES.glob(pattern))
    assert paths
    for path in paths:
        assert read(path.read_text(encoding="utf-8"), Goal.MODULE, path.name).diagnostics == [], path


@pytest.mark.parametrize(
    "marked",
    [
        "@a<B>() export class C { @d e; constructor(«invalid-decorator @f(1)» private g) {} }",
        "export default @a abstract class {}",
        "class A { accessor b = 1 }",
        "import a = require('a'); a.b()",
        "import a = B.c; export {a}",
        "export = { a };",
        "x = <b>{a as B}</b>; y = <C<D> e='f' />; z = <T,>(a: T) => <T extends U>(b) => <T extends/>",
    ],
)
def test_the_parser_keeps_its_place_after_extensions(marked):
    check(marked + "\nlet z: Z = «unexpected-token ;»", Goal.MODULE, "test.tsx")
    check(marked, Goal.MODULE, "test.tsx")


@pytest.mark.parametrize(
    "marked",
    [
        "let a: «unexpected-token =» 1; let b: B",
        "x = (a«unexpected-token :» B)",
        "interface A {\n  b: «unexpected-token ;»\n  c: D\n}",
        "x = «jsx <div» a='b' />",
        "x = <string>a; y = '</string>'",
    ],
)
def test_errors_in_typescript_have_exact_ranges(marked):
    check(marked, Goal.MODULE, "test.ts")


def test_types_are_errors_in_javascript():
    check("let a«unexpected-token :» number = 1")
