// TypeScript runs as it is: the parser erases the types.
interface Rectangle {
  width: number;
  height: number;
}

function area(shape: Rectangle): number {
  const { width, height } = shape;
  return width * height;
}

console.log(area({ width: 6, height: 7 }));
