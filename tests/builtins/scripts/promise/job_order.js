// Each entry says after how many turns of the job queue a promise settled.
const log = [];
let turn = 0;
(function tick() { if (++turn < 12) Promise.resolve().then(tick); })();
const note = (name, promise) => promise.then(() => log.push(name + turn), () => log.push("!" + name + turn));
class Derived extends Promise {}
for (const P of [Promise, Derived]) {
  note("all", P.all([1, P.resolve(2), { then(resolve) { resolve(3); } }]));
  note("race", P.race([new P(() => {}), P.reject(1)]));
  note("any", P.any([P.reject(1), P.reject(2)]));
  note("settled", P.allSettled([P.reject(1), Promise.resolve(2)]));
  note("finally", P.reject(1).finally(() => {}));
  note("follow", new P((resolve) => resolve(P.reject(1))));
  note("pass", P.resolve(1).catch(() => {}).then());
}
let end = Promise.resolve();
for (let i = 0; i < 14; i++) end = end.then();
end.then(() => console.log(log.join(" "))); // expect: !race3 !any3 settled3 !race3 !any3 all4 !follow4 pass4 all4 !follow4 pass4 !finally5 settled5 !finally5
