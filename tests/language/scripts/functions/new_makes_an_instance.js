// `new` makes an object from `prototype`, unless the function returns another object.
function Point(x) { this.x = x; return 0; }
function Other() { return [1]; }
console.log(new Point(1), new Point, new Other(), new Point(2).x);
// expect: Point { x: 1 } Point { x: undefined } [ 1 ] 2
function Target() { return { target: new.target?.name }; }
console.log(new Target(), Target(), Reflect.construct(Target, [], Point));
// expect: { target: 'Target' } { target: undefined } { target: 'Point' }
