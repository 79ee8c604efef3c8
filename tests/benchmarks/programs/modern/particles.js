// Floating-point arithmetic on object properties.
class Particle {
  vx = 0;
  vy = 0;
  constructor(i) {
    this.x = Math.cos(i) * (i + 1);
    this.y = Math.sin(i) * (i + 1);
    this.mass = 1 + (i % 3);
  }
}
const step = (all, dt) => {
  for (const [i, a] of all.entries()) {
    for (const b of all.slice(i + 1)) {
      const [dx, dy] = [a.x - b.x, a.y - b.y];
      const d2 = dx ** 2 + dy ** 2 + 0.5;
      const pull = dt / (d2 * Math.sqrt(d2));
      a.vx -= dx * b.mass * pull;
      a.vy -= dy * b.mass * pull;
      b.vx += dx * a.mass * pull;
      b.vy += dy * a.mass * pull;
    }
  }
  for (const particle of all) {
    const { vx, vy } = particle;
    particle.x += dt * vx;
    particle.y += dt * vy;
  }
};
const all = Array.from({ length: 12 }, (_, n) => new Particle(n));
for (let t = 0; t < 1500; t++) step(all, 0.001);
console.log(`${Math.round(all[0].x * 1000)}`);
